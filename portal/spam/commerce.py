"""The vocabulary of selling, in English and French. Words are folded, as tokens are."""

import re
from collections.abc import Iterable


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The trades that spam lives on. An honest page seldom has many of these words.
SPAM_TRADES = vocabulary(
    """
    viagra cialis levitra kamagra sildenafil tadalafil xanax valium tramadol phentermine ambien
    pills pill pilules pilule pharmacy pharmacie meds prescription ordonnance steroids steroides
    enlargement slimming minceur maigrir amaigrissant cbd vape keto supplements casino casinos poker
    roulette blackjack jackpot jackpots betting bets bet bookmaker bookmakers gambling sportsbook
    lottery loterie loto bingo sportifs spins payday loan loans mortgage mortgages refinance
    refinancing debt insurance assurance assurances mutuelle mutuelles rachat emprunt forex bitcoin
    cryptomonnaie trading defiscalisation porn porno xxx sex sexe sexy escort escorts nude dating
    singles rencontre rencontres webcams celibataires coquine rolex vuitton gucci handbags jerseys
    ringtones sonneries warez keygen voyance horoscope psychic backlinks seo followers essay essays
    """
)
SALES_TALK = vocabulary(
    """
    buy cheap cheapest discount discounts discounted deal deals bargain bargains sale coupon coupons
    promo promos voucher vouchers cashback bonus price prices lowest affordable outlet wholesale
    clearance shop shopping offers quote quotes booking rental rentals hire win prize prizes cash
    money earn profit rich invest guaranteed shipping delivery unbeatable flights hotel hotels
    vacation vacations holidays cruises tickets watches sunglasses shoes sneakers jewelry hosting
    vpn credit lawyer lawyers attorney plumber plumbers plumbing locksmith locksmiths dentist
    dentists roofing movers electrician towing emergency diet replica replique acheter achetez achat
    cher chers chere cheres soldes rabais remise remises reductions promotion promotions prix tarif
    tarifs devis offre offres gratuit gratuite gratuits gratuites boutique commandez livraison
    gagnez gagner argent pret prets credits vols sejour sejours vacances croisiere croisieres
    billets montres chaussures bijoux comparateur comparez economisez imbattable destockage plombier
    plombiers serrurier serruriers depannage urgence avocat demenagement demenageur electricien
    immobilier reservez profitez
    """
)
COMMERCIAL = SPAM_TRADES | SALES_TALK
BAIT = SPAM_TRADES | {"cheap", "cheapest", "cher", "chers"}  # which no code or honest table repeats
# What portals list. Outside the text of a link, these words say nothing.
GOODS = COMMERCIAL | vocabulary(
    """
    cards degrees laptops phones flowers furniture gifts estate weight electronics cosmetics perfume
    toys mattress mattresses travel fleurs meubles cadeaux parfums jouets matelas voyages forfaits
    """
)
# Words that a pitch is made of, and honest prose too: they count only beside others.
PITCH = vocabulary(
    """
    best top free now today call click order book contact online save fast instant compare rated
    trusted professional experts services near local looking get visit exclusive meilleur meilleurs
    meilleure meilleures maintenant appelez cliquez contactez rapide cherchez professionnel
    professionnels decouvrez demandez intervention ligne
    """
)

_AFFILIATE = re.compile(
    r"[?&](?:aff\w*|ref|refid|referrer|partner\w*|partenaire|tag|clickid|subid|sub_id|btag|campid"
    r"|a_aid|irclickid|tracking\w*|promo\w*|coupon|offer\w*)="
    r"|/(?:aff\w*|go|out|goto|click|track|recommends|visit|ref|offers?|sponsor\w*)(?:[/?.]|$)"
    r"|//(?:[\w-]+\.)?(?:amzn\.to|awin1\.com|shareasale\.com|clickbank\.net|linksynergy\.com"
    r"|tradedoubler\.com|anrdoezrs\.net|effiliation\.com|doubleclick\.net)/"
    r"|//(?:ads?|aff\w*|click|track\w*|partners?)\.",
    re.IGNORECASE,
)


def commercial_words(words: Iterable[str]) -> list[str]:
    return [word for word in words if word in COMMERCIAL]


def is_affiliate(url: str) -> bool:
    """Whether the address is of the kind that earns a commission."""
    return _AFFILIATE.search(url) is not None
