// data-preview: show what an import would do without leaving the page, which would forget the chosen file.
"use strict";

document.querySelectorAll("form[data-preview]").forEach((form) => {
  const target = document.querySelector(form.dataset.preview);
  form.addEventListener("input", () => {
    target.replaceChildren();
    document.querySelector("main > [role=alert]")?.remove();
  });
  form.addEventListener("submit", async (event) => {
    if (event.submitter?.name !== "preview") return;
    event.preventDefault();
    event.stopPropagation();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      const reply = await fetch(form.action, { method: "POST", body: new FormData(form, event.submitter) });
      const page = parse(await reply.text());
      if (reply.ok) target.replaceChildren(...page.querySelector(form.dataset.preview).childNodes);
      else showFailure(target, page.querySelector("[role=alert]")?.textContent ?? reply.statusText);
    } catch {
      showFailure(target, document.body.dataset.offline);
    }
    form.ariaBusy = null;
    target.scrollIntoView({ block: "nearest" });
  });
});
