"""Works out the report of small-web.json from its stated facts, without langcrawl. Needs Python 3.10.

    python3 work_out_report.py > small-web-report.json
"""
import json
import math
import re
import statistics
from collections import Counter
from pathlib import Path

web = json.loads(Path(__file__).with_name("small-web.json").read_text(encoding="utf-8"))
pages, sites = web["pages"], web["sites"]
SIZES = [2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5]


def total(rows, key):
    return sum(row[key] for row in rows)


def ranked(counter):
    return sorted(counter.items(), key=lambda item: (-item[1], item[0]))


for page in pages:
    page["site"] = next(site for site in sites if site["site"] == page["url"].split("/")[2])
    home = next((other for other in pages if other["url"] == "http://" + page["site"]["site"] + "/"), {})
    page.setdefault("license", home.get("license"))
    if page["site"]["verdict"] == "misdetected":
        page["text"] = [("und", text) for _, text in page["text"]]
    sizes = page["languages"] = sum((Counter({code: len(text.encode())}) for code, text in page["text"]), Counter())
    place = [code for code, _ in sizes.most_common()].index("mri") if "mri" in sizes else None
    page.update(pages=1, text_bytes=sizes.total(), target_bytes=sizes["mri"], share=sizes["mri"] / sizes.total(),
                pages_in_target=int(place == 0), pages_containing_target=int(place is not None),
                rank=None if place is None else "only" if len(sizes) == 1 else ["first", "second", "third"][place],
                size=sum(page["bytes"] >= bound for bound in SIZES))
    page["left_out"] = ("misdetected" if page["site"]["verdict"] == "misdetected" else "machine_translated" if "translated" in page
                        else "duplicate" if "copy" in page else "opted_out" if "opt_out" in page else None)
    page["corpus_pages"] = int(place == 0 and not page["left_out"])
SUMS = ["pages", "pages_in_target", "pages_containing_target", "bytes", "text_bytes", "target_bytes"]
for site in sites:
    site.update({key: total([page for page in pages if page["site"] is site], key) for key in SUMS + ["corpus_pages"]})
    site.update(target_share=site["target_bytes"] / site["text_bytes"], domain=site["site"].split(".", 1)[1], tld=site["site"].split(".")[-1])
sites.sort(key=lambda site: (-site["target_bytes"], site["verdict"] != "misdetected"))
containing = [site for site in sites if site["pages_containing_target"]]
domains = len({site["domain"] for site in sites})


def sums(some, *keys):
    return {"sites": len(some), **{key: total(some, key) for key in ("pages", "pages_in_target", "target_bytes") + keys}}


def groups(some, name):
    rows = [{"name": key, **sums([site for site in some if name(site) == key], "bytes", "corpus_pages")} for key in {name(site) for site in some}]
    return sorted(rows, key=lambda row: -row["target_bytes"])


def spread(rank):
    shares = [page["share"] for page in pages if page["rank"] == rank]
    cuts = statistics.quantiles(shares, method="inclusive") if len(shares) > 1 else shares * 3
    return {"rank": rank, "pages": len(shares), "min": min(shares), **dict(zip(["lower_quartile", "median", "upper_quartile"], cuts)),
            "max": max(shares), "mean": statistics.mean(shares)}


def plausible(some):
    return [site for site in some if not (site.get("url_code") and site["country"] not in ("NZ", None))]


with_page = [site for site in sites if site["pages_in_target"]]
rehomed = plausible([{**site, "country": "NZ"} if site["tld"] == "nz" else site for site in with_page])
views = {"all": sites, "with_sentence": containing, "with_page": with_page, "without_foreign_editions": plausible(with_page),
         "home_domains_at_home": rehomed,
         "without_translated": [site for site in rehomed if site["verdict"] not in ("machine_translated", "misdetected")]}
for prefix, some in ("", containing), ("home_domains_", [site for site in containing if site["tld"] == "nz"]):
    views.update({"home_domains": some} if prefix else {})
    views.update({f"{prefix}share_{least}": [site for site in some if site["target_share"] >= least / 100] for least in (1, 5)})
COUNTRIES = {"NZ": "New Zealand", "US": "United States", "DE": "Germany", "CN": "China", "WS": "Samoa", None: "Unknown"}

corpus = [page for page in pages if page["corpus_pages"]]
sentences = [re.findall(r"\w+", text.lower()) for page in corpus for code, text in page["text"] if code == "mri"]
words = ranked(Counter(word for sentence in sentences for word in sentence))
repeated = [count for _, count in words if count > 1]
assert len(repeated) < 34, "up to here the Zipf plot has every rank"
logs = [math.log10(rank + 1) for rank in range(len(repeated))], [math.log10(count) for count in repeated]


def ngrams(n):
    grams = [" ".join(sentence[at:at + n]) for sentence in sentences for at in range(len(sentence) - n + 1)]
    own = [gram for gram in grams if re.fullmatch("[a-zāēīōū ]+", gram)]
    return {"n": n, "tokens": len(grams), "distinct": len(set(grams)), "distinct_estimated": False,
            "own_script_tokens": len(own), "own_script_distinct": len(set(own))}


def usage(some):
    used = len({page["site"]["domain"] for page in some})
    return {"pages": len(some), "page_share": len(some) / len(pages), "domains": used, "domain_share": used / domains}


marks = [(page, *mark) for page in pages for mark in page.get("markup", [])]


def terms(key, at):
    return [{key: name, **usage([mark[0] for mark in marks if mark[at] == name])} for name, _ in ranked(Counter(mark[at] for mark in marks))]


text = sum((page["languages"] for page in pages), Counter())
copies = Counter(page.get("copy") for page in pages)
requests = len(pages) + 2  # The test adds a missing page and a redirect.
harvested = sum(page["pages_in_target"] for page in pages if page["left_out"] is None)
report = {
    "totals": {**sums(sites, *SUMS), "sites_in_target": len(with_page), "sites_containing_target": len(containing), "domains": domains,
               "pages_in_corpus": len(corpus), "sites_in_corpus": len({page["site"]["site"] for page in corpus}),
               "pages_misdetected": sum(page["left_out"] == "misdetected" for page in pages)},
    "yield": {
        "requests": requests, "harvest_rate": round(harvested / requests, 4),
        "status_codes": [{"status": status, "answers": count, "share": count / requests} for status, count in (("200", len(pages)), ("3xx", 1), ("404", 1))],
        "errors": [{"cause": "http_404", "count": 1}], "drops": [{"cause": "redirect", "count": 1}],
        "content_types": [{"content_type": "text/html", **{key: total(pages, key) for key in ("pages", "pages_in_target", "bytes")}}],
        "page_sizes": [{key: total([page for page in pages if page["size"] == size], key) for key in SUMS[:2]} for size in range(9)]},
    "languages": {
        "ranking": [{"language": code, "text_bytes": size, "share": size / text.total(),
                     "pages": sum(page["languages"].most_common()[0][0] == code for page in pages),
                     "pages_containing": sum(code in page["languages"] for page in pages)} for code, size in ranked(text)],
        "target_ranks": [spread(rank) for rank in ("only", "first", "second", "third")],
        "target_ranks_by_size": [{**{rank: sum(page["rank"] == rank for page in some) for rank in ("only", "first", "second", "third")},
                                  "mean_share": statistics.mean(page["share"] for page in some) if some else None}
                                 for some in ([page for page in pages if page["size"] == size and page["rank"]] for size in range(9))],
        "combinations": [{"min_share": least, "languages": codes, "pages": count, "includes_target": "mri" in codes}
                         for least in (.01, .05, .1, .15, .2)
                         for codes, count in ranked(Counter(
                             "+".join(sorted(code for code, size in page["languages"].items() if size / page["text_bytes"] >= least)) for page in pages)) if codes != "und"],
        "scripts": [{"script": "Latn", "text_bytes": text.total() - text["rus"], "target_bytes": text["mri"]},
                    {"script": "Cyrl", "text_bytes": text["rus"], "target_bytes": 0}]},
    "sites": {
        "tlds": groups(sites, lambda site: site["tld"]), "domains": groups(sites, lambda site: site["domain"]),
        "categories": groups(sites, lambda site: site.get("category", "(none)")), "verdicts": groups([site for site in sites if site["verdict"] != "no_target_text"], lambda site: site["verdict"]),
        "share_distribution": [{"sites": len(sites) - len(containing)}]
        + [{"sites": sum(min(9, int(10 * site["target_share"])) == tenth for site in containing)} for tenth in range(10)],
        "thresholds": [{"min_share": least / 100, **sums([site for site in containing if site["target_share"] >= least / 100])}
                       for least in (0, 1, 5, *range(10, 100, 10))],
        "list": [{key: site[key] for key in ("site", "country", "verdict", "target_share", "corpus_pages", *SUMS[:3])} for site in sites]},
    "places": {
        "views": [{"view": view, "sites": len(some), "at_home": sum(site["country"] == "NZ" for site in some),
                   "unknown": sum(site["country"] is None for site in some)} for view, some in views.items()],
        "countries": [{"view": view, "name": name, **sums([site for site in some if COUNTRIES[site["country"]] == name])}
                      for view, some in views.items() for name, _ in ranked(Counter(COUNTRIES[site["country"]] for site in some))],
        "several_addresses": [{"site": site["site"], "addresses": len(site["ips"])} for site in sites if "ips" in site]},
    "corpus": {
        "pages": len(corpus), "target_bytes": total(corpus, "target_bytes"),
        "sentences": len({text for page in pages if not page["left_out"] for code, text in page["text"] if code == "mri"}),
        "exclusions": [{"reason": reason, "pages": sum(page["left_out"] == reason for page in pages)}
                       for reason in ("misdetected", "machine_translated", "duplicate", "opted_out")],
        "duplicates": {key: value for kind in ("exact", "near")
                       for key, value in ((kind, copies[kind]), (kind + "_rate", copies[kind] / total(pages, "pages_containing_target")))},
        "ngrams": [ngrams(n) for n in (1, 2, 3)],
        "zipf": {**statistics.linear_regression(*logs)._asdict(), "r_squared": statistics.correlation(*logs) ** 2, "ranks": len(repeated)},
        "frequency_list": [{"word": word, "count": count} for word, count in words],
        "licenses": [{"license": url, "pages": count} for url, count in Counter(page.get("license") for page in corpus).most_common()],
        "opt_outs": [{"signal": page["opt_out"], "pages": 1} for page in pages if "opt_out" in page]},
    "structured_data": {
        **usage([page for page in pages if "markup" in page]),
        "formats": [{**row, "statements": sum(mark[4] for mark in marks if mark[1] == row["format"])} for row in terms("format", 1)],
        "vocabularies": terms("name", 2), "types": terms("name", 3),
        "top_sites": [{"site": site, "statements": count}
                      for site, count in ranked(sum((Counter({mark[0]["site"]["site"]: mark[4]}) for mark in marks), Counter()))]},
}
print(re.sub(r'(\[|\}, )(?=\{)|(\], |\}, )(?=")', lambda cut: cut[0].rstrip() + "\n", json.dumps(report, ensure_ascii=False)))
