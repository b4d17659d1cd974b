// Comparing what the desktop and a browser print.

const OF_THE_DEVICE = /^(isTouch|esTáctil|device|dispositivo|screen(Width|Height|Orientation)|DJS\.container_[wh])$/;

/** Lists where two values differ, other than in the device's variables and the last digits of a number. */
export function differences(desktop, browser, name = "") {
  if (typeof desktop === "number" && typeof browser === "number") {
    return Math.abs(desktop - browser) <= 1e-9 * Math.max(1, Math.abs(desktop)) ? [] : [`${name}: ${desktop}, ${browser}`];
  }
  if (typeof desktop !== "object" || typeof browser !== "object") {
    return desktop === browser ? [] : [`${name}: ${JSON.stringify(desktop)}, ${JSON.stringify(browser)}`];
  }
  const keys = [...new Set([...Object.keys(desktop), ...Object.keys(browser)])].filter((key) => !OF_THE_DEVICE.test(key));
  return keys.flatMap((key) => differences(desktop[key], browser[key], `${name}/${key}`));
}
