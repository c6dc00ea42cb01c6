// The list of trials and the way between pages. Text from agents enters only as escaped templates or as textContent.
"use strict";
const $ = (selector) => document.querySelector(selector);
const index = JSON.parse($("#index").textContent);
const live = document.body.dataset.version;
const MARKS = { passed: "✓", failed: "✗", undecided: "?", error: "!" };
const PARTS = ["suite", "run", "agent", "scale", "tools", "faults", "difficulty", "dial"];
const UNTOLD = /^(judged by |group |met |wrote|undecided: |looked first$|undetermined failure$)/;
const PAGE = 200;
let listed = [], listHash = "#trials", turn = 0, leaving = location.hash;
const places = new Map(); // By address: where the reader was when they left it.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The viewer's reply, or nothing once it has stopped, which the page then says.
async function ask(path, request) {
  const reply = await fetch(path, request).catch(() => null);
  $("#stopped").hidden = Boolean(reply);
  return reply;
}

function* trials(filters) {
  const { task, tag, mark, ranked, run, suspect } = filters;
  for (const column of index.columns) {
    if (PARTS.some((part) => filters[part] && filters[part] !== column[part]) || !(run || column.latest)) continue;
    for (const [place, [which, counted, kinds]] of column.rows.entries()) {
      const [id, tags, title, suspicion] = index.tasks[which];
      if ((task && id !== task) || (tag && !tags.includes(tag)) || (ranked && !counted) || (suspect && suspect !== suspicion)) continue;
      for (const [n, kind] of kinds.entries()) {
        const marks = index.kinds[kind];
        if (kind && (!mark || marks.includes(mark)))
          yield { address: `${column.address}.${place}.${n + 1}`, column, task: id, title, number: n + 1, marks };
      }
    }
  }
}

const stored = (address) => document.getElementById(`t${address}`);
const condition = ({ scale, tools, faults, difficulty, dial }) =>
  [`${scale}×`, tools, faults === "none" ? "no faults" : faults, difficulty && `difficulty ${difficulty}`, dial].filter(Boolean).join(" · ");

// The list

function buildFilters() {
  const choices = { mark: index.kinds.flat().filter((mark) => !mark.startsWith("group ")), tag: index.tasks.flatMap(([, tags]) => tags) };
  for (const part of PARTS.slice(1)) choices[part] = index.columns.map((column) => column[part]);
  const titles = { mark: "Result", tools: "Tier", agent: "Agent", run: "Run", scale: "Scale", faults: "Faults", difficulty: "Difficulty", dial: "Dial", tag: "Tag" };
  const form = $("#filters");
  form.append(make("label", {}, "Search", make("input", { name: "q", type: "search", placeholder: "Task, call or words" })));
  for (const [name, title] of Object.entries(titles)) {
    const values = [...new Set(choices[name])].filter(Boolean).sort((a, b) => (b in MARKS) - (a in MARKS) || a.localeCompare(b, "en", { numeric: true }));
    const options = [new Option(name === "run" ? "Latest" : "All", ""), ...values.map((value) => new Option(value, value))];
    form.append(make("label", { hidden: values.length < 2 }, title, make("select", { name }, ...options)));
  }
  const apply = (event) => {
    event.preventDefault();
    const query = new URLSearchParams(location.hash.split("?")[1]);
    for (const [name, value] of new FormData(form)) value ? query.set(name, value) : query.delete(name);
    if (query.has("run")) query.delete("ranked");
    location.hash = `#trials?${query}`;
  };
  form.addEventListener("change", apply);
  form.addEventListener("submit", apply);
}

async function search(found, words) {
  const answer = (live && (await (await ask(`/search?q=${encodeURIComponent(words)}`))?.json())) || { found: [] };
  const hits = new Set(answer.found), wanted = words.toLowerCase();
  const text = (trial) => `${trial.task} ${trial.title} ${trial.column.agent} ${trial.marks} ${stored(trial.address)?.content.textContent ?? ""}`;
  const partly = !live && found.some((trial) => !stored(trial.address));
  return [
    found.filter((trial) => hits.has(trial.address) || text(trial).toLowerCase().includes(wanted)),
    answer.cut ? " The search stopped early: try rarer words." : partly ? " Only the traces in this file were searched." : "",
  ];
}

async function showList(query, mine) {
  const filters = Object.fromEntries(new URLSearchParams(query));
  for (const field of $("#filters").elements) {
    const value = filters[field.name] ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    field.value = value;
  }
  let found = [...trials(filters)], remark = "";
  if (filters.q) {
    $("#found").textContent = "Searching…";
    [found, remark] = await search(found, filters.q);
    if (mine !== turn) return;
  }
  const opens = (trial) => Boolean(live || stored(trial.address));
  listed = [...found.filter(opens), ...found.filter((trial) => !opens(trial))];
  listHash = location.hash;
  const missing = found.length - found.filter(opens).length;
  $("#found").replaceChildren(
    `${found.length.toLocaleString("en")} trial${found.length === 1 ? "" : "s"}`,
    `${filters.task ? ` of ${filters.task}` : ""}${filters.ranked ? " on the leaderboard" : ""}.${remark}`,
    missing ? ` This file holds no trace for ${missing.toLocaleString("en")} of them; worktrial view opens all that a run folder holds. ` : " ",
    query ? make("a", { href: "#trials" }, "Show all") : "",
  );
  $(".trials tbody").replaceChildren();
  showMore();
}

function showMore() {
  const body = $(".trials tbody");
  for (const { address, column, task, title, number, marks } of listed.slice(body.rows.length, body.rows.length + PAGE)) {
    const [state, ...rest] = marks, link = { href: `#trial/${address}` };
    const cells = [
      [make("a", { ...link, className: live || stored(address) ? state : `${state} elsewhere` }, `${MARKS[state]} ${state}`)],
      [make("a", { ...link, tabIndex: -1 }, make("code", {}, task), make("small", {}, title))],
      [column.agent], [make("small", {}, condition(column))], [String(number)],
      rest.filter((mark) => !UNTOLD.test(mark)).map((mark) => make("span", { className: "chip" }, mark)),
    ];
    body.append(make("tr", {}, ...cells.map((children) => make("td", {}, ...children))));
  }
  labelCells($("#list"));
  $("#more").hidden = body.rows.length >= listed.length;
}

// One trial, or two

async function pageOf(address) {
  if (stored(address)) return stored(address).content.cloneNode(true);
  const reply = live && (await ask(`/trial/${encodeURIComponent(address)}`));
  if (reply?.ok) return make("template", { innerHTML: await reply.text() }).content;
  if (live) return make("p", {}, reply ? "There is no such trial." : "That trial cannot be opened.");
  const [run, place, row] = address.split(".");
  const task = index.tasks[index.columns.find((each) => each.address === `${run}.${place}`)?.rows[row]?.[0]]?.[0];
  const kept = task ? [...trials({ task })].filter((trial) => stored(trial.address)) : [];
  return make("article", { className: "trial" },
    make("h1", { tabIndex: -1 }, "This trial's trace is not in this file"),
    make("p", {}, "To keep it small, a report holds some of each task's trials. This opens the one that you chose:"),
    make("pre", { className: "box" }, /^[\d.]+$/.test(address) ? `${index.viewer} --trial ${address}` : index.viewer),
    ...kept.slice(0, 6).map(({ address, column, number, marks }) =>
      make("p", {}, make("a", { href: `#trial/${address}` }, `${task}: ${column.agent}, trial ${number}, ${marks[0]}`))));
}

// On a phone each row becomes a card, in which a cell needs its column's name.
function labelCells(within) {
  for (const table of within.querySelectorAll("table")) {
    const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
    for (const row of table.tBodies[0].rows) for (const cell of row.cells) cell.dataset.label = names[cell.cellIndex];
  }
}

async function showTrials(addresses, mine) {
  const pages = await Promise.all(addresses.map(pageOf));
  if (mine !== turn) return;
  $("#pages").replaceChildren(...pages);
  $("#pages").className = pages.length > 1 ? "pair" : "";
  labelCells($("#pages"));
  const [run, place, row] = addresses[0].split(".");
  const column = index.columns.find((each) => each.address === `${run}.${place}`);
  const task = index.tasks[column?.rows[row]?.[0]]?.[0];
  const runs = [...new Set(index.columns.map((each) => each.run))];
  const alike = task ? runs.flatMap((name) => [...trials({ task, run: name })]).filter((t) => live || stored(t.address)) : [];
  const around = listed.some((trial) => trial.address === addresses[0]) ? listed : alike;
  const at = around.findIndex((trial) => trial.address === addresses[0]);
  for (const [link, other] of [[$("#previous"), around[at - 1]], [$("#next"), around[at + 1]]])
    other ? (link.href = `#trial/${other.address}`) : link.removeAttribute("href");
  const options = alike
    .filter((trial) => trial.address !== addresses[0] && (trial.number <= 20 || trial.address === addresses[1]))
    .map(({ address, column, number, marks }) => new Option(
      `${MARKS[marks[0]]} ${column.agent}, trial ${number}, ${condition(column)}${runs.length > 1 ? `, ${column.run}` : ""}`, address));
  $("#beside").replaceChildren(new Option("no other trial", ""), ...options);
  $("#beside").value = addresses[1] ?? "";
  $("#beside").onchange = ({ target }) => (location.hash = `#trial/${addresses[0]}${target.value && `/${target.value}`}`);
  for (const name of document.querySelectorAll("[name=labeller]")) name.value ||= sessionStorage.labeller ?? "";
}

$("#pages").addEventListener("click", async ({ target }) => {
  if (target.dataset.show) {
    const event = target.closest(".trial").querySelector(`[data-event="${target.dataset.show}"]`);
    if (event) Object.assign(event, { open: true, tabIndex: -1 }).focus();
  } else if (target.dataset.preview) {
    const holder = target.closest(".artifact");
    Object.assign(target, { disabled: true, textContent: "rendering…" });
    const { text, pictures, note } = (await (await ask(`/preview/${target.dataset.preview}`))?.json()) ?? { pictures: [], note: "" };
    target.replaceWith(make("span", { className: "soft" }, note));
    holder.append(...pictures.map((src, n) => make("img", { src, alt: `Page ${n + 1}` })));
    if (text && !holder.querySelector("pre")) holder.append(make("pre", { className: "box" }, text));
  }
});

$("#pages").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, label = Object.fromEntries(new FormData(form));
  sessionStorage.labeller = label.labeller;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(label) };
  const reply = await ask(`/${form.dataset.to}/${form.closest(".trial").dataset.address}`, request);
  form.querySelector("output").textContent = reply ? await reply.text() : "Not saved: the viewer has stopped.";
  if (form.dataset.to !== "label" && form.querySelector("output").textContent === "Saved.") location.reload();
});

// The way between them

function leave(hash) {
  const view = ["#overview", "#list", "#stage"].find((each) => !$(each).hidden), link = document.activeElement;
  const place = { top: scrollY, rows: $(".trials tbody").rows.length, link: link?.hash ? link : null };
  places.set(view === "#overview" ? view : hash, place);
  if (view === "#stage") return;
  $("#back").href = view === "#list" ? listHash : "#";
  $("#back").textContent = view === "#list" ? "← Trials" : "← Overview";
}

function comeBack(shown, { top, rows, link }) {
  while (shown.id === "list" && $(".trials tbody").rows.length < Math.min(rows, listed.length)) showMore();
  const again = link?.isConnected ? link : link && [...shown.querySelectorAll("a[href]")].find((each) => each.hash === link.hash);
  again?.focus({ preventScroll: true });
  scrollTo(0, top);
}

async function route(event) {
  const [path, query = ""] = location.hash.slice(1).split("?"), [kind, ...addresses] = path.split("/");
  const shown = $(kind === "trials" ? "#list" : kind === "trial" && addresses.length ? "#stage" : "#overview");
  const mine = ++turn, entering = shown.hidden;
  const isChosen = document.activeElement?.closest("nav") && document.activeElement.hash === location.hash;
  if (event) leave(leaving);
  leaving = location.hash;
  if (shown.id === "stage") await showTrials(addresses.slice(0, 2), mine);
  if (mine !== turn) return;
  for (const view of ["#overview", "#list", "#stage"]) $(view).hidden = $(view) !== shown;
  if (shown.id === "list") await showList(query, mine);
  if (mine !== turn || (!entering && shown.id !== "stage" && event)) return;
  const place = !isChosen && places.get(shown.id === "overview" ? "#overview" : location.hash);
  if (place) return comeBack(shown, place);
  if (shown.id === "overview") return path ? document.getElementById(path)?.scrollIntoView() : scrollTo(0, 0);
  scrollTo(0, 0);
  if (!$("#filters").contains(document.activeElement)) shown.querySelector("h1")?.focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
}

function step(by) {
  if (!$("#stage").hidden) return $(by > 0 ? "#next" : "#previous").click();
  const links = [...document.querySelectorAll($("#list").hidden ? ".leaderboard th a" : ".trials td:first-child a[href]")];
  links[Math.max(0, links.indexOf(document.activeElement) + by)]?.focus();
}

const KEYS = {
  t: switchTheme,
  j: () => step(1),
  k: () => step(-1),
  Escape: () => $("#overview").hidden && (location.hash = $("#list").hidden ? $("#back").hash : "#"),
  "/": async () => {
    if ($("#list").hidden) {
      history.pushState(null, "", listHash);
      await route(true);
    }
    $("[name=q]").focus();
  },
};
addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("hashchange", route);
$("#theme").onclick = switchTheme;
$("#more").onclick = showMore;
$("#refresh").onclick = () => location.reload();
if (live) {
  const poll = async () => {
    const reply = await ask("/version");
    if (!reply) return;
    $("#refresh").hidden = (await reply.text()) === live;
    setTimeout(poll, 2000);
  };
  $("#stopped code").textContent = index.viewer;
  setTimeout(poll, 2000);
}
history.scrollRestoration = "manual";
labelCells($("#overview"));
buildFilters();
route();
