<?xml version="1.0" encoding="utf-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>Boréal</ShortName>
  <Description>{{ _("Search the web, sorted into folders.") }}</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image width="64" height="64" type="image/png">{{ origin }}/favicon.ico</Image>
  <Url type="text/html" method="get" template="{{ origin }}/search?q={searchTerms}"/>
  <Url type="application/x-suggestions+json" method="get" template="{{ origin }}/suggest?q={searchTerms}"/>
  <Url type="application/atom+xml" method="get" template="{{ origin }}/feed?q={searchTerms}&amp;page={startPage?}&amp;per_page={count?}"/>
  <Url type="application/opensearchdescription+xml" rel="self" template="{{ origin }}/opensearch.xml"/>
</OpenSearchDescription>
