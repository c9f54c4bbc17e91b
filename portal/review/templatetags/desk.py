from django import template

from portal.review.desk import labels

register = template.Library()


@register.filter
def signal_name(signal: str) -> str:
    return str(labels.SIGNALS[signal])


@register.filter
def technique_name(technique: str) -> str:
    return str(labels.TECHNIQUES[technique])


@register.filter
def place_name(place: str) -> str:
    return str(labels.PLACES[place])


@register.filter
def percent(share: float) -> int:
    return round(100 * share)
