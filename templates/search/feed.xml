<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
  <id>{{ origin }}/feed?{{ parameters }}</id>
  <title>{{ found.query }} – Boréal</title>
  <author><name>Boréal</name></author>
  <updated>{{ updated|timestamp }}</updated>
  <link rel="self" type="application/atom+xml" href="{{ origin }}/feed?{{ parameters }}"/>
  <link rel="alternate" type="text/html" href="{{ origin }}/search?{{ parameters }}"/>
  <opensearch:totalResults>{{ found.total }}</opensearch:totalResults>
  <opensearch:startIndex>{{ (found.page - 1) * found.per_page + 1 }}</opensearch:startIndex>
  <opensearch:itemsPerPage>{{ found.per_page }}</opensearch:itemsPerPage>
  {% for result in found.results %}
  <entry{% if result.language %} xml:lang="{{ result.language }}"{% endif %}>
    <id>{{ result.url }}</id>
    <title>{{ result.title or result.url|readable }}</title>
    <link href="{{ result.url }}"/>
    <updated>{{ result.crawled_at|timestamp }}</updated>
    <summary>{{ result.snippet|join(attribute="text")|replace("\n", " ") }}</summary>
  </entry>
  {% endfor %}
</feed>
