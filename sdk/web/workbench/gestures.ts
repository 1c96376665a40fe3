// What a person does over the picture of a window, as docs/reference/workbench-api.md describes it.

export type Gesture = { type: string } & Record<string, string | number | boolean>;
export type Make = (gesture: Gesture) => void;

/** Sends one batch at a time, so that gestures keep their order. */
export function inOrder(send: (gestures: Gesture[]) => Promise<unknown>): Make {
  const waiting: Gesture[] = [];
  let isSending = false;
  const flush = async () => {
    isSending = true;
    while (waiting.length > 0) await send(waiting.splice(0, 200));
    isSending = false;
  };
  return (gesture) => {
    if (gesture.type === "move" && waiting.at(-1)?.type === "move") waiting.pop();
    waiting.push(gesture);
    if (!isSending) void flush();
  };
}

/** In the picture's own pixels, however large it is drawn. */
function spotOf(event: MouseEvent) {
  const canvas = event.currentTarget as HTMLCanvasElement;
  const { left, top, width } = canvas.getBoundingClientRect();
  const scale = canvas.width / width;
  return { x: (event.clientX - left) * scale, y: (event.clientY - top) * scale };
}

/** Handlers for the canvas. A finger presses only once it is plain that no second will zoom. */
export function pointing(make: Make) {
  let held: { x: number; y: number; clicks: number; isSent: boolean } | undefined;
  let last = { x: 0, y: 0, clicks: 0, at: 0 };
  const press = () => {
    if (held && !held.isSent) make({ type: "down", x: held.x, y: held.y, clicks: held.clicks });
    if (held) held.isSent = true;
  };
  const release = (spot: { x: number; y: number }) => {
    if (held?.isSent) make({ type: "up", x: spot.x, y: spot.y, clicks: held.clicks });
    held = undefined;
  };
  return {
    onPointerDown: (event: PointerEvent) => {
      if (held) release(held);
      if (!event.isPrimary || event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const spot = spotOf(event);
      const isAgain =
        event.timeStamp - last.at < 400 && Math.hypot(spot.x - last.x, spot.y - last.y) < 4;
      last = { ...spot, clicks: isAgain ? last.clicks + 1 : 1, at: event.timeStamp };
      held = { ...last, isSent: false };
      if (event.pointerType !== "touch") press();
    },
    onPointerMove: (event: PointerEvent) => {
      const spot = spotOf(event);
      if (held && Math.hypot(spot.x - held.x, spot.y - held.y) > 20) press();
      if (held?.isSent) make({ type: "drag", ...spot });
      else if (event.pointerType !== "touch") make({ type: "move", ...spot });
    },
    onPointerUp: (event: PointerEvent) => {
      const isTap = held?.isSent === false;
      press();
      release(isTap && held ? held : spotOf(event));
    },
    onPointerCancel: () => held && release(held),
    onWheel: (event: WheelEvent) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 40;
      make({
        type: "wheel",
        ...spotOf(event),
        dx: event.deltaX * pixels,
        dy: event.deltaY * pixels,
      });
    },
  };
}

const passedKeys =
  /^(Backspace|Delete|Tab|Enter|Home|End|Page(Up|Down)|Arrow(Left|Right|Up|Down))$/;

/** Passes on what is typed, pasted or composed in an input, which it keeps empty. */
export function passTyping(input: HTMLInputElement, make: Make): void {
  const passText = () => {
    if (input.value) make({ type: "text", text: input.value });
    input.value = "";
  };
  input.addEventListener("input", (event) => (event as InputEvent).isComposing || passText());
  input.addEventListener("compositionend", passText);
  input.addEventListener("keydown", (event) => {
    // Safari ends a composition before it tells of the key that did so.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === 229) return;
    const selectsAll = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "a";
    if (!selectsAll && !passedKeys.test(event.key)) return;
    event.preventDefault();
    make({ type: "key", key: selectsAll ? "SelectAll" : event.key, shift: event.shiftKey });
  });
}
