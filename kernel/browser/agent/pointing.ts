// Decides whether, and where, an element can take input now.

import { isEditable, refOf, resolve, type Target } from "./targets";
import { saysItWrites } from "./teaching_guards";

export type Aim = { x: number; y: number; ref: number; avoided: boolean } | { problem: string };

export function nextFrame(): Promise<void> {
  return new Promise((proceed) => {
    requestAnimationFrame(() => proceed());
    setTimeout(proceed, 100); // A window that is covered draws no frames.
  });
}

/** The part of an element that the window shows. */
export function shownBox(element: Element): DOMRect {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  return new DOMRect(x, y, Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y);
}

/** A list stands here for all of its targets, not for the first that matches. */
function everyMatch(target: Target): Element[] {
  return Array.isArray(target) ? target.flatMap(everyMatch) : resolve(target);
}

export function isAvoided(element: Element, avoid: Target): boolean {
  return everyMatch(avoid).some((other) => other.contains(element)) || saysItWrites(element);
}

export async function aim(target: Target, toType: boolean, avoid?: Target): Promise<Aim> {
  const [element, ...others] = resolve(target);
  if (element === undefined) return { problem: "nothing visible matches" };
  if (others.length > 0) return { problem: `${others.length + 1} elements match` };
  if (element.closest(":disabled, [aria-disabled=true]")) return { problem: "it is disabled" };
  if (toType && !isEditable(element)) return { problem: "it takes no text" };

  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  await nextFrame();
  const before = JSON.stringify(element.getBoundingClientRect());
  await nextFrame();
  if (before !== JSON.stringify(element.getBoundingClientRect()))
    return { problem: "it is moving" };

  const box = shownBox(element);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const hit = document.elementFromPoint(x, y);
  if (element.contains(hit)) {
    if (avoid === undefined) return { x, y, ref: refOf(element), avoided: false };
    const tab = hit?.closest<HTMLAnchorElement>("a[href][target=_blank]");
    if (tab && tab.origin !== location.origin)
      return { problem: "it opens another site in a new tab" };
    return { x, y, ref: refOf(element), avoided: isAvoided(hit ?? element, avoid) };
  }
  element.scrollIntoView({ block: "center", behavior: "instant" }); // From under a fixed bar.
  return { problem: `it is covered by <${hit?.localName ?? "nothing"}>` };
}
