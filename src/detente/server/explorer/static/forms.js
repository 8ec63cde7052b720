// Suggestions in the search boxes, and the editor's shortcuts. Every form also works without them.
"use strict";

const root = document.body.dataset.root;
const LONGEST_ADDRESS = 6000;

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function suggestFor(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let actors = [];
  let active = -1;

  function show(found) {
    actors = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(-1);
  }

  function option(actor, number) {
    const item = element("li", actor.name);
    item.append(element("small", actor.description));
    item.id = `${list.id}-${number}`;
    item.role = "option";
    // Before the box loses focus, which closes the list.
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      choose(actor);
    });
    return item;
  }

  function activate(number) {
    active = number;
    [...list.children].forEach((item, n) => item.setAttribute("aria-selected", n === number));
    input.setAttribute("aria-activedescendant", list.children[number]?.id ?? "");
  }

  function choose(actor) {
    if ("opens" in input.dataset) location.assign(`${root}actor?id=${encodeURIComponent(actor.id)}`);
    else input.value = `${actor.name} (${actor.id})`;
    show([]);
  }

  input.addEventListener("input", async () => {
    const prefix = input.value;
    const reply = await fetch(`${root}reconcile/suggest?${new URLSearchParams({ prefix })}`)
      .then((response) => response.json())
      .catch(() => ({}));
    if (input.value === prefix && input === document.activeElement) show(reply.result ?? []);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") activate((active + 1) % actors.length);
    else if (event.key === "ArrowUp") activate((active < 1 ? actors.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) choose(actors[active]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
}

function setUpEditor(editor) {
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editor.form.requestSubmit();
  });
  // A query stays in the address, to be shared, unless proxies would refuse it as too long.
  editor.form.addEventListener("submit", () => {
    editor.form.method = encodeURIComponent(editor.value).length > LONGEST_ADDRESS ? "post" : "get";
  });
}

document.querySelectorAll("[role=combobox]").forEach(suggestFor);
document.querySelectorAll(".editor textarea").forEach(setUpEditor);
