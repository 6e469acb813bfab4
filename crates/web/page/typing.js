// The player types in a real field, laid over the program's own. So the browser brings the touch
// keyboard, composed letters, Cmd and the clipboard, and the program is sent only the whole text.

const [canvas, line, area] = ["game", "line", "area"].map((id) => document.getElementById(id));

let send = () => {};
let fields = [];
/** The field that is open, its element, and whether the program has yet given it the focus. */
let open;
/** The one that the player has just left, which the program may not know yet. */
let left;
let isTouch = false;
let press;

export const listen = (typed) => (send = typed);

export function show(json) {
  fields = JSON.parse(json);
  const focused = fields.find((field) => field.cursor !== null);
  if (focused?.name !== left) left = undefined;
  if (focused && !left && focused.name !== open?.name && open?.isKnown !== false) edit(focused);
  if (focused && focused.name === open?.name) {
    // The cursor goes where the field was pressed, unless typing has begun.
    if (!open.isTyped && open.cursor !== focused.cursor) open.element.setSelectionRange(...selection(focused));
    open.cursor = focused.cursor;
    open.isKnown = true;
    place(focused);
  } else if (open?.isKnown) close();
}

const isShort = ({ kind }) => kind === "line" || kind === "number";

function selection(field) {
  const cursor = [...field.text].slice(0, field.cursor ?? 0).join("").length;
  return isShort(field) ? [0, field.text.length] : [cursor, cursor];
}

function edit(field) {
  const element = isShort(field) ? line : area;
  const before = open?.element;
  open = { name: field.name, element, isKnown: false };
  left = undefined;
  Object.assign(element, { value: field.text, hidden: false, className: field.kind, inputMode: field.kind === "number" ? "numeric" : "text" });
  place(field);
  element.focus({ preventScroll: true });
  element.setSelectionRange(...selection(field));
  if (before && before !== element) before.hidden = true;
}

/** It goes over the program's field, or to the top where a touch keyboard would cover that. */
function place(field) {
  const [x, y, width, height] = field.place;
  const clear = isTouch ? Math.min(innerHeight * 0.45, visualViewport.height) : innerHeight;
  const tall = Math.min(isShort(field) ? height : Math.max(height, 110), clear - 16);
  const box = height >= 16 && y + tall <= clear ? [x, y, width, tall] : [8, 8, innerWidth - 16, Math.max(tall, 44)];
  ["left", "top", "width", "height"].forEach((side, at) => (open.element.style[side] = `${box[at]}px`));
}

function close() {
  const { element } = open;
  open = undefined;
  element.hidden = true;
  canvas.focus();
}

// A touch keyboard comes up only during the touch itself, which is before the program hears of it.
addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType !== "mouse";
  press = event.target === canvas ? event : undefined;
}, true);
function tapped({ clientX, clientY }) {
  if (!press || Math.hypot(clientX - press.clientX, clientY - press.clientY) > 6) return;
  const field = fields.find(({ place: [x, y, width, height] }) => clientX >= x && clientX < x + width && clientY >= y && clientY < y + height);
  if (field && field.name !== open?.name) edit(field);
}
addEventListener("touchend", (event) => tapped(event.changedTouches[0]), true);

for (const element of [line, area]) {
  element.addEventListener("input", () => {
    if (!open) return;
    open.isTyped = true;
    send(open.name, "text", element.value);
  });
  element.addEventListener("blur", () => {
    // Looking at another window is not leaving the field.
    if (open?.element !== element || document.activeElement === element) return;
    send((left = open.name), "leave", "");
    close();
  });
  element.addEventListener("keydown", (event) => {
    const isOurs = event.key === "Escape" || (event.key === "Tab" && element.className !== "code") || (event.key === "Enter" && element === line);
    if (!isOurs || event.isComposing || !open) return;
    event.preventDefault();
    send(open.name, (event.shiftKey ? "Shift+" : "") + event.key, "");
  });
  // The program has listeners of its own on the document, and would do all this a second time.
  for (const kind of ["keydown", "keyup", "copy", "cut", "paste"]) element.addEventListener(kind, (event) => event.stopPropagation());
}
