"""XML for browsers and feed readers: the OpenSearch description, and any search in Atom."""

import re
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from portal.search import service
from portal.search.views import api, failures, parameters
from portal.web import addresses, errors

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def description(request: HttpRequest) -> HttpResponse:
    context = {"origin": addresses.absolute(request, "")}
    content_type = "application/opensearchdescription+xml; charset=utf-8"
    return render(request, "search/opensearch.xml", context, content_type)


@failures.explained
def feed(request: HttpRequest) -> HttpResponse:
    if not (verdict := api.allow(request)):
        return errors.too_many_requests(request, verdict.wait)
    search = parameters.read(request)
    found = service.search(search)
    context = {
        "found": found,
        "origin": addresses.absolute(request, ""),
        "parameters": parameters.write(replace(search, page=found.page)),
        "updated": max((result.crawled_at for result in found.results), default=timezone.now()),
    }
    xml = _NOT_IN_XML.sub(" ", render_to_string("search/feed.xml", context))
    return HttpResponse(xml, content_type="application/atom+xml; charset=utf-8")
