// The box at the head of the list of sites ticks all the others.
(() => {
  const all = document.getElementById("all");
  if (!all) return;
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll('[name="site"]')) box.checked = all.checked;
  });
})();
