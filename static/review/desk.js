// Selection and keys for the review desk. Every screen also works without them.
"use strict";

const KEYS_OFF = "desk-keys-off";
const queue = document.querySelector("#queue");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const boxOf = (row) => row.querySelector("input");

function selectedCount() {
  return all("tbody", queue).reduce((count, group) => {
    const site = boxOf(group.rows[0]);
    return count + (site.checked ? Number(site.dataset.size) : all(".case :checked", group).length);
  }, 0);
}

function showSelection() {
  const count = selectedCount();
  const summary = document.querySelector("#selection");
  summary.hidden = false;
  summary.querySelector("strong").textContent = count;
  for (const button of all("[name=action]", queue)) button.disabled = count === 0;
}

function spreadSelection({ target }) {
  if (target.type !== "checkbox") return;
  const group = target.closest("tbody");
  if (target.name !== "subject") {
    for (const box of all("[type=checkbox]", group ?? queue)) box.checked = target.checked;
  } else if (!target.checked) {
    boxOf(group.rows[0]).checked = false;
  }
  if (!target.checked) document.querySelector("#select-all").checked = false;
  showSelection();
}

const currentRow = () => document.activeElement.closest("tr.case");

function move(step) {
  const rows = all("tr.case");
  const row = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(currentRow()) + step))];
  row?.querySelector("a").focus();
}

function press(control) {
  if (control.matches("input")) return control.focus();
  // With nothing selected, a decision in the queue is about the row that has the focus.
  const row = currentRow();
  if (row && control.name === "action" && selectedCount() === 0) boxOf(row).click();
  control.click();
}

function actionFor(key) {
  if (key === "j") return () => move(1);
  if (key === "k") return () => move(-1);
  if (key === "x") return () => currentRow() && boxOf(currentRow()).click();
  const control =
    key === "/"
      ? document.querySelector(".filters [type=search]")
      : all("[data-key]").find((each) => each.dataset.key === key);
  return control && (() => press(control));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || localStorage.getItem(KEYS_OFF)) return;
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && event.target.id === "reason");
    if (leaves) event.target.blur();
    return;
  }
  // Shift decides between a page and a whole site: Caps Lock must not.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const action = actionFor(key);
  // A key held down must not decide case after case.
  if (!action || (event.repeat && !"jk".includes(key))) return;
  event.preventDefault();
  action();
}

if (queue) {
  queue.addEventListener("change", spreadSelection);
  addEventListener("pageshow", showSelection);
}
const keySwitch = document.querySelector("#use-keys");
keySwitch.checked = !localStorage.getItem(KEYS_OFF);
keySwitch.addEventListener("change", () =>
  keySwitch.checked ? localStorage.removeItem(KEYS_OFF) : localStorage.setItem(KEYS_OFF, "yes"),
);
document.querySelector(".keys").hidden = false;
document.addEventListener("keydown", onKey);
