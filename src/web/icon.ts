/** The app's icon: a pulse on a blue ground. */
import { encode } from "fast-png";

type Point = readonly [x: number, y: number];

const SIDE = 32, STROKE = 2.6, BLUE = [0x25, 0x63, 0xd6];
const PULSE: Point[] = [[6, 19], [12, 19], [15, 9], [19, 23], [21, 16], [26, 16]];

export const ICON_COLOUR = `#${BLUE.map((part) => part.toString(16)).join("")}`;

export const ICON_SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIDE} ${SIDE}">
<rect width="${SIDE}" height="${SIDE}" rx="8" fill="${ICON_COLOUR}"/>
<polyline points="${
  PULSE.join(" ")
}" fill="none" stroke="#fff" stroke-width="${STROKE}" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

/** For a phone's home screen, which takes no SVG and rounds the corners itself. */
export function iconPng(pixels: number): Uint8Array<ArrayBuffer> {
  const data = new Uint8Array(pixels * pixels * 3), scale = pixels / SIDE;
  for (let i = 0; i < pixels * pixels; i++) {
    const point = [(i % pixels + 0.5) / scale, (Math.floor(i / pixels) + 0.5) / scale] as const;
    const away = Math.min(...PULSE.slice(1).map((end, j) => distance(point, PULSE[j]!, end)));
    const white = withinOne((STROKE / 2 - away) * scale + 0.5);
    data.set(BLUE.map((part) => part + (255 - part) * white), i * 3);
  }
  return new Uint8Array(encode({ width: pixels, height: pixels, channels: 3, data }));
}

/** From a point to the line between two others. */
function distance([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): number {
  const dx = x2 - x1, dy = y2 - y1, along = withinOne(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy));
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
}

function withinOne(value: number): number {
  return Math.min(1, Math.max(0, value));
}
