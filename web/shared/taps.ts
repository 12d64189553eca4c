import { create } from "./dom.js";

/** Longer than the gap in a double tap. */
const DOUBLE_TAP_MILLISECONDS = 400;

/** A click on these controls redraws what is under the finger, so that spot is covered until a double tap is over. */
export function absorbSecondTaps(controls: string): void {
  const cover = ({ target, detail, clientX, clientY }: MouseEvent): void => {
    const isFromKeyboard = detail === 0;
    if (isFromKeyboard || !(target instanceof Element) || !target.closest(controls)) return;
    const shield = create("div", {
      className: "shield",
      style: `left: ${clientX}px; top: ${clientY}px`,
      onmousedown: (event) => event.preventDefault(),
    });
    document.body.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP_MILLISECONDS);
  };
  addEventListener("click", cover, true);
}
