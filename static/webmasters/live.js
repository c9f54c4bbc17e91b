// Keeps #live up to date while the server marks it data-moving, asking less and less often.
(() => {
  const LONGEST_PAUSE = 60_000;
  const live = document.getElementById("live");
  let pause = 700;

  async function update() {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("live");
    if (!fresh) return;
    if (fresh.innerHTML !== live.innerHTML) live.replaceChildren(...fresh.childNodes);
    live.toggleAttribute("data-moving", fresh.hasAttribute("data-moving"));
  }

  function plan() {
    if (!live?.hasAttribute("data-moving")) return;
    pause = Math.min(pause * 1.15, LONGEST_PAUSE);
    setTimeout(() => (document.hidden ? plan() : update().then(plan, plan)), pause);
  }

  plan();
})();
