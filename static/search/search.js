// All that needs a script: the "/" shortcut, completion, and telling which result was chosen.
"use strict";

const TYPING_PAUSE = 70; // milliseconds without a key before completions are asked for

function focusOnSlash(box) {
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.metaKey || event.ctrlKey) return;
    if (event.target.closest("input, textarea, select")) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}

// The ARIA combobox pattern: the focus stays in the box, which names the active option.
function offerCompletions(box) {
  const list = document.createElement("ul");
  Object.assign(list, { id: "completions", className: "completions", role: "listbox", hidden: true });
  list.ariaLabel = box.dataset.suggestions;
  box.form.append(list);
  Object.assign(box, { type: "text", role: "combobox", enterKeyHint: "search" });
  Object.assign(box, { ariaAutoComplete: "list", ariaExpanded: "false" });
  box.setAttribute("aria-controls", list.id);

  let typed = box.value;
  let active = -1;
  let timer;
  let asking;

  function show(completions) {
    clearTimeout(timer);
    asking?.abort();
    list.replaceChildren(...completions.map((textContent, index) =>
      Object.assign(document.createElement("li"), { id: `completion-${index}`, role: "option", textContent })));
    list.hidden = !completions.length;
    box.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((option, at) => { option.ariaSelected = String(at === index); });
    if (index < 0) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", list.children[index].id);
  }

  async function ask() {
    asking?.abort();
    asking = new AbortController();
    typed = box.value;
    try {
      const response = await fetch(`/suggest?${new URLSearchParams({ q: typed })}`, { signal: asking.signal });
      show(response.ok ? (await response.json())[1] : []);
    } catch {
      // Overtaken by another key, or offline: the box works without completions.
    }
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_PAUSE);
  });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && list.hidden) {
      ask();
    } else if (step) {
      event.preventDefault();
      const stops = list.children.length + 1; // the options, and what was typed
      activate((active + 1 + step + stops) % stops - 1);
      box.value = list.children[active]?.textContent ?? typed;
    } else if (event.key === "Escape") {
      if (active >= 0) box.value = typed;
      show([]);
    }
  });
  box.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would blur
  list.addEventListener("click", ({ target }) => {
    if (target === list) return;
    box.value = target.textContent;
    box.form.requestSubmit();
  });
}

function reportClicks(results) {
  const send = (fields) => navigator.sendBeacon("/click", new URLSearchParams(fields));
  const links = [...results.querySelectorAll(".result-title a")];

  function chosen(event) {
    const index = links.indexOf(event.target.closest("a"));
    if (index < 0 || event.button > 1) return;
    const click = { token: results.dataset.token, index };
    send(click);
    // A result that opens in another tab is never come back from.
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
    history.replaceState({ click, leftAt: Date.now() }, "");
  }

  results.addEventListener("click", chosen);
  results.addEventListener("auxclick", chosen);
  addEventListener("pageshow", () => {
    if (!history.state?.click) return;
    send({ ...history.state.click, seconds: Math.round((Date.now() - history.state.leftAt) / 1000) });
    history.replaceState(null, "");
  });
}

const box = document.getElementById("q");
const results = document.querySelector("[data-token]");
if (box) {
  focusOnSlash(box);
  offerCompletions(box);
}
if (results) reportClicks(results);
