// Small additions to pages that are drawn on the server. Each is switched on by a data- attribute.
"use strict";

const TYPING_PAUSE_MS = 450;
const POLL_MS = 2000;

// The server does not know the reader's time zone.
function showLocalTimes() {
  const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  document.querySelectorAll("time[datetime]").forEach((time) => {
    time.title = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  });
}

function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

function showFailure(target, message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: message });
  target.replaceChildren(notice);
}

// data-live: post the form as it is typed, and show the reply in data-target. One request is out at a time.
function makeLive(form) {
  const target = document.querySelector(form.dataset.target);
  let timer, waiting = false, changed = false;

  async function refresh() {
    if (waiting) return;
    waiting = true;
    changed = false;
    try {
      const reply = await fetch(form.dataset.live, { method: "POST", body: new FormData(form) });
      const html = await reply.text();
      if (reply.ok) target.innerHTML = html;
      else showFailure(target, parse(html).querySelector("[role=alert]")?.textContent ?? reply.statusText);
    } catch {
      showFailure(target, document.body.dataset.offline);
    }
    waiting = false;
    if (changed) refresh();
    else delete target.dataset.stale;
  }

  form.addEventListener("input", () => {
    changed = true;
    target.dataset.stale = "";
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
}

// data-poll: keep this element fresh while work is going on, then show the whole page anew.
async function poll(element) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (reply?.ok) {
    const fresh = parse(await reply.text()).getElementById(element.id);
    if (!fresh?.hasAttribute("data-poll")) return location.reload();
    element.replaceChildren(...fresh.childNodes);
  }
  poll(element);
}

// data-from-fragment: a secret travels after "#", which browsers do not send, and then leaves the address bar.
function takeFragment(input) {
  if (!location.hash) return;
  input.value = location.hash.slice(1);
  document.querySelectorAll("a[lang]").forEach((otherLanguage) => (otherLanguage.hash = location.hash));
  history.replaceState(null, "", location.pathname);
  if (input.dataset.fromFragment === "submit") input.form.requestSubmit();
}

// data-key: one keystroke presses the control. On a Russian layout, the key in the same place does.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = /^[a-z0-9]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (!control) {
    // data-digits: a digit that presses nothing is typed in this field.
    if (/^\d$/.test(event.key)) document.querySelector("[data-digits]")?.focus();
    return;
  }
  event.preventDefault();
  control.focus();
  control.click();
});

// data-confirm: ask first. A form is sent once, however often it is pressed.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  if (form.method !== "post") return;
  form.ariaBusy = "true";
  // A reply that is a download leaves the page in place.
  setTimeout(() => (form.ariaBusy = null), 10000);
});

addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, input");
  if (!control) return;
  if ("print" in control.dataset) print();
  if ("back" in control.dataset) history.back();
  if ("select" in control.dataset) control.select();
  if (control.dataset.remove) {
    const form = control.form;
    control.closest(control.dataset.remove).remove();
    form.querySelector("[data-add]").focus();
    form.dispatchEvent(new Event("input"));
  }
  if (control.dataset.add) {
    const template = document.querySelector(control.dataset.add);
    const added = template.content.firstElementChild.cloneNode(true);
    template.parentElement.querySelector("template").before(added);
    added.querySelector("textarea").focus();
  }
});

showLocalTimes();
document.querySelectorAll("form[data-live]").forEach(makeLive);
document.querySelectorAll("[data-poll]").forEach(poll);
document.querySelectorAll("[data-from-fragment]").forEach(takeFragment);
