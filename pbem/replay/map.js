"use strict";

// camera pans and zooms an SVG by its viewBox. hexWidth sets how close it may come, and
// onTap is given the point of the map that was tapped.
function camera(svg, hexWidth, onTap) {
  const { width, height } = svg.viewBox.baseVal;
  const closest = 220 / hexWidth, legible = 64 / hexWidth;
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const screen = () => svg.getBoundingClientRect();
  // x and y are the map's point at the middle of the screen, and scale is screen pixels to one of the map's.
  let x = 0, y = 0, scale = 0;
  // It follows the field until the reader has moved it.
  let field = { left: 0, top: 0, right: width, bottom: height }, moved = false;

  function limit(wanted) {
    const box = screen(), whole = Math.min(box.width / width, box.height / height);
    return clamp(wanted, whole, Math.max(closest, 3 * whole));
  }

  function draw() {
    const box = screen();
    if (!box.width || !box.height) return;
    scale = limit(scale);
    const w = box.width / scale, h = box.height / scale;
    x = w >= width ? width / 2 : clamp(x, w / 2, width - w / 2);
    y = h >= height ? height / 2 : clamp(y, h / 2, height - h / 2);
    svg.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
  }

  function fitting() {
    const box = screen();
    return Math.min(box.width / (field.right - field.left), box.height / (field.bottom - field.top), legible);
  }

  function fit() {
    [x, y, scale, moved] = [(field.left + field.right) / 2, (field.top + field.bottom) / 2, fitting(), false];
    draw();
  }

  // follow stays still if it can, so that one step can be compared with the next.
  function follow({ Min, Max }) {
    field = { left: Math.max(0, Min.X), top: Math.max(0, Min.Y), right: Math.min(width, Max.X), bottom: Math.min(height, Max.Y) };
    const view = svg.viewBox.baseVal, slack = hexWidth;
    const holds = field.left + slack >= view.x && field.right - slack <= view.x + view.width &&
      field.top + slack >= view.y && field.bottom - slack <= view.y + view.height;
    if (!moved && (!holds || limit(fitting()) > 1.4 * scale)) fit();
  }

  // zoom keeps the ground under a point of the screen where it is.
  function zoom(factor, about) {
    const box = screen(), next = limit(scale * factor);
    if (about) {
      x += (about.x - box.left - box.width / 2) * (1 / scale - 1 / next);
      y += (about.y - box.top - box.height / 2) * (1 / scale - 1 / next);
    }
    [scale, moved] = [next, true];
    draw();
  }

  function show(point) {
    [x, y, scale, moved] = [point.X, point.Y, Math.max(scale, legible), true];
    draw();
  }

  // A drag and a pinch are one gesture: the middle of the fingers pans, and their spread zooms.
  const fingers = new Map();
  let tap;
  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }
  svg.onpointerdown = e => {
    if (e.button !== 0) return;
    svg.setPointerCapture(e.pointerId);
    tap = fingers.size ? null : new DOMPoint(e.clientX, e.clientY);
    fingers.set(e.pointerId, { x: e.clientX, y: e.clientY });
  };
  svg.onpointermove = e => {
    if (!fingers.has(e.pointerId)) return;
    if (tap && Math.hypot(e.clientX - tap.x, e.clientY - tap.y) < 6) return;
    tap = null;
    const before = grip();
    fingers.set(e.pointerId, { x: e.clientX, y: e.clientY });
    const after = grip();
    x -= (after.x - before.x) / scale;
    y -= (after.y - before.y) / scale;
    zoom(before.spread && after.spread ? after.spread / before.spread : 1, after);
  };
  svg.onpointercancel = e => fingers.delete(e.pointerId);
  svg.onpointerup = e => {
    if (fingers.delete(e.pointerId) && tap) onTap(tap.matrixTransform(svg.getScreenCTM().inverse()));
  };
  svg.ondblclick = e => zoom(2, { x: e.clientX, y: e.clientY });
  svg.addEventListener("wheel", e => {
    e.preventDefault();
    // A wheel may count in lines, and a touchpad's pinch comes as small turns with the control key.
    const pixels = e.deltaY * (e.deltaMode ? 30 : 1) * (e.ctrlKey ? 4 : 1);
    zoom(Math.exp(-clamp(pixels, -200, 200) / 400), { x: e.clientX, y: e.clientY });
  }, { passive: false });
  new ResizeObserver(() => moved ? draw() : fit()).observe(svg.parentNode);

  return { fit, follow, zoom, show };
}

