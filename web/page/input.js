// The pointer, touch and the keyboard, as ImGui's events.

/** @type {Record<string, string>} */
const keyNames = {
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
  " ": "Space",
  ",": "Comma",
  ".": "Period",
};

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement} canvas
 * @param {import("./bridge.js").Core["call"]} call
 * @param {() => void} drawNow A click's frame is drawn inside its event, since only there does a browser open a file
 *   picker or start sound.
 */
export function forwardInput(stage, canvas, call, drawNow) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  const spread = () => {
    const [a, b] = fingers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  };
  const move = (/** @type {PointerEvent} */ event) =>
    call("move_pointer", event.clientX, event.clientY, event.pointerType === "touch");

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) return void call("press_pointer", false);
    move(event);
    drawNow();
    call("press_pointer", true);
    drawNow();
  });
  stage.addEventListener("mousedown", (event) => {
    event.preventDefault();
    canvas.focus();
  });
  stage.addEventListener("pointermove", (event) => {
    if (fingers.size < 2) {
      if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
      return void (event.isPrimary && move(event));
    }
    // A pinch zooms as the wheel does.
    const before = spread();
    fingers.set(event.pointerId, event);
    call("turn_wheel", 0, 10 * Math.log((spread() + 1) / (before + 1)));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      call("press_pointer", false);
      drawNow();
    });
  }
  stage.addEventListener("pointerleave", () => call("move_pointer", NaN, NaN, false));
  stage.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
      call("turn_wheel", -event.deltaX / notch, -event.deltaY / notch);
    },
    { passive: true },
  );

  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    canvas.addEventListener(type, (event) => {
      const control = (event.ctrlKey || event.metaKey) && !event.altKey;
      const letter = [...event.key].length === 1;
      const name = keyNames[event.key] ?? (letter ? event.key.toUpperCase() : event.key);
      // The browser keeps its own shortcuts, and pasting comes as an event of its own.
      const ours = control ? /^[AOSYZ]$|Arrow/.test(name) : !event.altKey && !/^F\d+$/.test(name);
      if (ours) event.preventDefault();
      call("press_key", type === "keydown" && ours, control, event.shiftKey, name);
      if (type === "keydown" && letter && !control) call("type", event.key);
      if (!event.repeat) drawNow();
    });
  }
  addEventListener("paste", (event) => {
    call("press_key", false, false, false, "");
    call("type", event.clipboardData?.getData("text") ?? "");
  });
  addEventListener("blur", () => call("set_focus", false));
  addEventListener("focus", () => call("set_focus", true));
}
