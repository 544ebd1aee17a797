// Small helpers for elements and text.

import { at } from "./wire.js";

export function element(tag, className, parent, attributes = {}) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  parent?.append(made);
  return made;
}

export function setText(node, text) {
  if (node.textContent === text) return;
  // Editing a text node spares the browser a new box, and a search of every :has() rule.
  if (text && node.firstChild instanceof Text && !node.firstChild.nextSibling) node.firstChild.data = text;
  else node.textContent = text;
}

// Only a phrase's template, which comes from the catalogues, is ever parsed as HTML.
export function write(node, wording, step) {
  const now = at(wording, step) ?? "";
  if (now.html === undefined) {
    if (node.template !== undefined) node.replaceChildren();
    node.template = undefined;
    return setText(node, String(now));
  }
  if (node.template !== now.html) {
    node.innerHTML = node.template = now.html;
    node.fields = [...node.querySelectorAll("[data-field]")];
  }
  for (const field of node.fields) setText(field, String(now.fields[field.getAttribute("data-field")]));
}

export const fill = (template, fields) => template.replace(/<<(\w+)>>/g, (_, name) => fields[name]);

// Makes `parent` hold exactly `count` children, keeping those that it has.
export function children(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) make(parent.children.length);
  return [...parent.children];
}

export function writeAll(parent, tag, wordings, step) {
  const nodes = children(parent, wordings.length, () => element(tag, "", parent));
  nodes.forEach((node, i) => write(node, wordings[i], step));
  return nodes;
}
