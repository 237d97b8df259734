/** For a screen and for paper. The series have the colours of the web app's light theme. */
export const STYLE = `
:root {
  --series-0: #3b5bdb; --series-1: #c77700; --series-2: #a8368f; --series-3: #5a6270; --series-4: #0b8577;
  --series-5: #7c4a1e; --series-6: #1098d0; --series-7: #7a8a00; --series-8: #5f3dc4;
  --muted: #5a6270; --rule: #d9dce2;
}
body { max-width: 60rem; margin: 2.5rem auto; padding: 0 1.25rem; color: #1c2027; background: white;
  font: 15px/1.5 Inter, system-ui, sans-serif; }
h1 { font-size: 1.75rem; line-height: 1.2; margin-bottom: 0.5rem; }
h2 { font-size: 1.3rem; margin-top: 2.5rem; padding-bottom: 0.25rem; border-bottom: 2px solid; }
h3 { font-size: 1rem; margin: 1.75rem 0 0; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
a { color: var(--series-0); }
nav ul, .legend { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; padding: 0; list-style: none; }
.legend { margin: 0; font-size: 0.8rem; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%;
  print-color-adjust: exact; }
.method, .notes, footer { margin: 0.25rem 0 0.5rem; color: var(--muted); font-size: 0.85rem; }
.notes { padding-left: 1.25rem; }
.method b { color: #1c2027; font-weight: 600; }
figure { margin: 0; }
figure svg { font: inherit; font-size: 12px; overflow: visible; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
thead th { border-bottom-color: currentColor; }
tbody th { font-weight: 500; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.number small { display: block; color: var(--muted); }
footer { margin-top: 3rem; }
@page { margin: 16mm; }
@media print {
  html { font-size: 12px; }
  body { margin: 0; padding: 0; max-width: none; font-size: 1rem; }
  nav { display: none; }
  .scroll { overflow: visible; }
  h2, h3, .method { break-after: avoid; }
  figure, tr { break-inside: avoid; }
}
`;
