import { COLOURS } from "./colours.ts";

/** The page's style sheet. In a timeline, each outcome has its own shape as well as its own colour. */
export const STYLE = `${COLOURS}* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 1080px; margin: auto; padding: 32px 24px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
}
h1 { font-size: 24px; letter-spacing: -.02em; }
h2 { margin: 30px 0 12px; font-size: 17px; }
h3 { font-size: 15px; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code { font: 13px ui-monospace, Menlo, Consolas, monospace; }
footer { margin-top: 28px; }
footer code { font-size: 11px; }
.meta, .meta a, .remark, .cut { color: var(--soft); font-size: 13px; }
.top { display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; justify-content: space-between; }
.card { overflow: clip; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
.url { display: block; width: fit-content; max-width: 100%; overflow: hidden; font-size: 13px; text-overflow: ellipsis; white-space: nowrap; }
.empty { padding: 24px; color: var(--soft); text-align: center; }
.notice { margin-bottom: 12px; padding: 10px 16px; border-radius: 10px; background: var(--amber-wash); }
.ack { color: var(--soft); font-size: 14px; }
.ack code { display: inline-block; padding: 3px 8px; border-radius: 6px; background: var(--rule); color: var(--text); user-select: all; }

.tiles { display: grid; grid-template-columns: repeat(4, 1fr); gap: 12px; margin-top: 18px; }
.tiles a { display: grid; align-content: start; padding: 10px 16px 12px; color: inherit; text-decoration: none; }
.tiles a:hover { border-color: var(--soft); }
.tiles b { margin-right: 2px; font-size: 26px; letter-spacing: -.02em; }
.tiles .changed b { color: var(--blue); }
.tiles .failing b { color: var(--red); }

.badge { flex: none; padding: 0 8px; border-radius: 99px; background: var(--rule); color: var(--soft); font-size: 12px; font-weight: 600; line-height: 20px; }
.badge.changed { background: var(--blue-wash); color: var(--blue); }
.badge.high { display: inline-block; align-self: start; background: var(--amber-wash); color: var(--amber); }
.minor > summary { padding: 6px 0; border: 0; color: var(--soft); text-align: start; cursor: pointer; overflow-wrap: anywhere; }
.minor .badge { display: inline-block; }
.badge.failing { background: var(--red-wash); color: var(--red); }
.badge.overdue, .badge.erring, .badge.blind, .badge.moved { background: var(--amber-wash); color: var(--amber); }
.badge.ok, .badge.recovered { background: var(--green-wash); color: var(--green); }

.pictures { display: flex; flex-wrap: wrap; gap: 12px; padding: 12px 16px 16px; }
.pictures figcaption { color: var(--soft); font-size: 13px; font-weight: 600; }
.pictures img { max-width: 100%; border: 1px solid var(--rule); }

#overview { margin-top: 12px; }
.brief { display: grid; grid-template-columns: 250px 1fr; gap: 2px 20px; padding: 9px 16px; font-size: 14px; }
.brief + .brief { border-top: 1px solid var(--rule); }
.brief b { font-weight: 600; }
.brief b a { color: inherit; }
.who { display: flex; flex-wrap: wrap; gap: 0 8px; align-content: start; align-items: baseline; }
.news { display: flex; gap: 6px; color: inherit; }
.news > span { flex: none; min-width: 2.2em; color: var(--soft); }
a.news > span { color: var(--link); }
.brief .error { font-size: 14px; }
.brief ul { display: grid; gap: 2px; padding: 0; list-style: none; }
.brief li.meta a { margin-left: 4px; color: var(--link); }
.brief code { color: var(--soft); font-size: 12px; white-space: nowrap; }

.gist { margin: 2px 0; }
article { margin-bottom: 12px; content-visibility: auto; contain-intrinsic-size: auto 180px; }
article > header { padding: 12px 16px; }
.title { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: center; }
.title .meta { margin-left: auto; }
.title h3:has(+ .meta) { flex: 1 1 50%; }
.excerpt, .cut, summary { padding: 10px 16px; border-top: 1px solid var(--rule); }
.note { padding: 10px 16px; border-top: 1px solid var(--rule); font-size: 14px; }
.note [dir] { white-space: pre-wrap; }
.excerpt { max-height: 20em; overflow: auto; font-size: 14px; white-space: pre-wrap; }
summary { color: var(--link); font-size: 13px; cursor: pointer; }
.row { display: grid; grid-template-columns: 1fr 1fr; border-top: 1px solid var(--rule); font-size: 14px; }
.row > * { display: flex; overflow: clip; padding: 6px 16px; }
.row > :last-child { border-left: 1px solid var(--rule); }
.row p { flex: 1; white-space: pre-wrap; }
.sides { color: var(--soft); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.sides > * { padding-block: 4px; }
.place { padding: 5px 16px; border-top: 1px solid var(--rule); background: var(--page); font-size: 13px; font-weight: 600; }
.move { padding: 6px 16px; border-top: 1px solid var(--rule); font-size: 14px; }
.move .badge { display: inline-block; background: var(--blue-wash); color: var(--blue); }
.del { background: var(--red-wash); }
.ins { background: var(--green-wash); }
.del::before, .ins::before { flex: none; width: 20px; }
.del::before { color: var(--red); content: "−"; }
.ins::before { color: var(--green); content: "+"; }
del, ins { border-radius: 3px; text-decoration: none; }
.part del, .part ins { padding: 1px 2px; box-decoration-break: clone; }
.part del { background: var(--red-mark); }
.part ins { background: var(--green-mark); }
.item { padding: 10px 16px; border-top: 1px solid var(--rule); font-size: 14px; }
.item strong { font-size: 15px; font-weight: 600; }
.item a { font-size: 13px; }
.item .badge { display: inline-block; }
.item .row { margin: 4px 0; border: 0; }

.axis, .watch { display: grid; grid-template-columns: 1fr 1fr; gap: 8px 32px; padding: 12px 16px; }
.axis { position: sticky; top: 0; z-index: 1; padding-block: 8px; background: var(--card); box-shadow: 0 1px var(--rule); color: var(--soft); font-size: 12px; }
.legend, .legend span, .ends { display: flex; align-items: center; }
.legend { flex-wrap: wrap; gap: 0 14px; }
.legend i { width: 8px; margin-right: 6px; --full: 14px; }
.ends { justify-content: space-between; }
.watch { border-top: 1px solid var(--rule); content-visibility: auto; contain-intrinsic-size: auto 66px; }
.activity { align-self: center; }
.error { color: var(--red); font-size: 13px; }
.timeline { display: flex; gap: 3px; align-items: end; justify-content: end; height: 24px; margin-bottom: 4px; --full: 24px; }
.timeline i { flex: 1; }
i { height: 2px; border-radius: 2px; background: var(--rule); }
i.checks { height: calc(var(--full) * .34); background: var(--calm); }
i.silenced { height: calc(var(--full) * .66); background: var(--hush); }
i.changed { height: var(--full); background: var(--blue); }
i.failed { height: var(--full); background: repeating-linear-gradient(135deg, var(--red) 0 3px, var(--red-mark) 3px 5px); }
.plot { margin-bottom: 6px; }
.plot figcaption { color: var(--soft); font-size: 13px; }
.plot b { margin-right: 6px; color: var(--text); font-size: 17px; }
.plot svg { display: block; width: 100%; height: 52px; overflow: visible; }
.plot .area { fill: var(--blue-wash); }
.plot .line, .plot .dot { fill: none; stroke: var(--blue); stroke-linecap: round; stroke-linejoin: round; stroke-width: 2; vector-effect: non-scaling-stroke; }
.plot .dot { stroke-width: 7; }
.prices { grid-column: 1 / -1; padding: 10px 12px; border: 1px solid var(--rule); border-radius: 8px; }
.prices b { margin-right: 6px; font-size: 17px; }
.prices figure { display: grid; grid-template-columns: var(--scale) 1fr; margin-top: 10px; }
.prices figcaption { grid-column: 1 / -1; margin-bottom: 4px; }
.prices svg { width: 100%; height: 110px; overflow: visible; border-bottom: 1px solid var(--soft); }
.prices path { fill: none; vector-effect: non-scaling-stroke; }
.prices .line, .prices .dot { stroke: var(--blue); stroke-linecap: round; stroke-linejoin: round; stroke-width: 2; }
.prices .unsold { stroke: var(--soft); stroke-dasharray: 1 5; }
.prices .dot { stroke-width: 8; }
.prices .low { stroke: var(--green); stroke-width: 10; }
.prices .grid { stroke: var(--rule); }
.prices .band { fill: var(--red-mark); opacity: .5; stroke: var(--red-mark); stroke-width: 2; }
.scale { display: grid; align-content: space-between; padding: 1px 10px 1px 0; text-align: right; white-space: nowrap; }
.scale :only-child { line-height: 108px; }
.dates, .key { display: flex; margin-left: var(--scale); }
.dates { justify-content: space-between; gap: 8px; }
.key { gap: 6px; align-items: center; }
.key span { width: 14px; height: 14px; background: var(--red-mark); opacity: .6; }

@media (max-width: 680px) {
  body { padding: 20px 12px; }
  .tiles { grid-template-columns: 1fr 1fr; gap: 8px; }
  .tiles a { padding-inline: 12px; }
  .row, .axis, .watch, .brief { grid-template-columns: 1fr; }
  .row > .gap, .sides { display: none; }
  .row > :last-child { border-left: 0; }
  .title .meta { width: 100%; }
  .timeline { gap: 2px; }
  .dates :nth-child(2):not(:last-child) { display: none; }
}
@media print {
  * { content-visibility: visible !important; print-color-adjust: exact; }
  .row, .watch { break-inside: avoid; }
}
`;
