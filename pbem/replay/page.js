const $ = id => document.getElementById(id);

// unpack reads the book of book.go, which is gzipped JSON in base64.
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// picked returns values of a pool, as pool.go numbers them.
function picked(pool, picks = []) {
  let n = 0;
  return picks.map(difference => pool.values[n += difference]);
}

function start(book) {
  const map = camera($("map"), book.hexWidth, listStack);
  const last = book.steps.length - 1;
  let step = 0, viewpoint = 0, tab = "events", addressing;
  const frame = () => book.steps[step].frames[viewpoint];

  // mark rings a hex and lists its units, or with no hex clears both.
  function mark(at, units = []) {
    for (const [name, value] of Object.entries({ cx: at?.X ?? 0, cy: at?.Y ?? 0, r: at ? book.hexWidth * 0.62 : 0 })) $("ring").setAttribute(name, value);
    $("stack").replaceChildren(...units.map(line => row({ ...line, at: null })));
  }

  function point(at) {
    mark(at);
    map.show(at);
  }

  function listStack({ x, y }) {
    const units = picked(book.lines, frame().roster).filter(({ at }) => at && Math.hypot(at.X - x, at.Y - y) < book.hexWidth * 0.43);
    mark(units[0]?.at, units);
  }

  function row(line) {
    const p = document.createElement("p");
    const side = book.sides[line.side - 1];
    if (line.kind) p.className = line.kind;
    if (side) {
      p.style.setProperty("--face", side.face);
      p.style.setProperty("--on-face", side.ink);
    }
    if (line.picture) p.append(Object.assign(new Image(), { src: line.picture, alt: "" }));
    for (const part of ["tag", "text", "aside", "note"]) {
      if (line[part]) p.append(Object.assign(document.createElement("span"), { className: part, textContent: line[part] }));
    }
    if (line.at) {
      p.setAttribute("role", "button");
      p.tabIndex = 0;
      p.onclick = () => point(line.at);
      p.onkeydown = e => { if (e.key === "Enter") point(line.at); };
    }
    return p;
  }

  function fillPanel() {
    const lines = picked(book.lines, frame()[tab]).concat(tab === "key" ? picked(book.lines, book.key) : []);
    $("panel").replaceChildren(...lines.map(row));
    for (const button of $("tabs").children) button.setAttribute("aria-pressed", button.id === tab);
  }

  function show() {
    // The only markup in the book. The umpire drew it, and escaped the text in it.
    $("overlay").innerHTML = picked(book.shapes, frame().shapes).join("");
    mark();
    if (book.steps[step].field) map.follow(book.steps[step].field);
    $("step").selectedIndex = step;
    $("viewpoint").selectedIndex = viewpoint;
    $("slider").value = step + 1;
    $("slider").setAttribute("aria-valuetext", book.steps[step].title);
    $("back").setAttribute("aria-disabled", step === 0);
    $("next").setAttribute("aria-disabled", step === last);
    fillPanel();
    // One who follows a unit in the roster from turn to turn keeps his place.
    if (tab === "events" || tab === "orders") $("panel").scrollTop = 0;
  }

  function go(toStep, toViewpoint = viewpoint) {
    [step, viewpoint] = [Math.max(0, Math.min(last, toStep)), toViewpoint];
    show();
    // Browsers limit how often the address may change, and a dragged slider would pass that.
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", "#" + new URLSearchParams({ step: step + 1, as: book.viewpoints[viewpoint].id })), 150);
  }

  function followAddress(address) {
    const asked = new URLSearchParams(new URL(address).hash.slice(1));
    go((parseInt(asked.get("step"), 10) || 1) - 1, Math.max(0, book.viewpoints.findIndex(v => v.id === asked.get("as"))));
  }

  $("step").append(...book.steps.map((s, i) => new Option(`${i + 1}/${last + 1}\u2002${s.title}`)));
  $("viewpoint").append(...book.viewpoints.map(v => new Option(v.name)));
  $("slider").max = last + 1;
  $("step").onchange = e => go(e.target.selectedIndex);
  $("slider").oninput = e => go(e.target.value - 1);
  $("viewpoint").onchange = e => go(step, e.target.selectedIndex);
  for (const button of $("tabs").children) {
    button.onclick = () => {
      tab = button.id;
      fillPanel();
      $("panel").scrollTop = 0;
    };
  }

  const keys = {
    ArrowLeft: $("back").onclick = () => go(step - 1),
    ArrowRight: $("next").onclick = () => go(step + 1),
    Home: () => go(0),
    End: () => go(last),
    v: () => go(step, (viewpoint + 1) % book.viewpoints.length),
    "+": $("in").onclick = () => map.zoom(1.5),
    "-": $("out").onclick = () => map.zoom(1 / 1.5),
    0: $("fit").onclick = map.fit,
  };
  Object.assign(keys, { V: keys.v, "=": keys["+"] });
  onkeydown = e => {
    if (!Object.hasOwn(keys, e.key) || e.altKey || e.ctrlKey || e.metaKey) return;
    e.preventDefault();
    keys[e.key]();
  };
  // By the time of the event, the timer above may have written over the location.
  onhashchange = e => followAddress(e.newURL);
  followAddress(location.href);
}

const ready = unpack(document.body.dataset.book).then(start);
