// Draws the figures that the server described. A point's `customdata` is where it leads.
"use strict";

// The names of this many of the largest actors may cover other points.
const ALWAYS_NAMED = 8;
const LABEL_HEIGHT = 15;
const LETTER_WIDTH = 7;

// Names go above or below their points, largest actor first, wherever there is still room.
function placeLabels(chart, labels) {
  const area = chart.querySelector(".nsewdrag").getBoundingClientRect();
  const share = (value, [low, high]) => (value - low) / (high - low);
  const points = labels.map((label) => ({
    ...label,
    across: area.width * share(label.x, chart.layout.xaxis.range),
    up: area.height * share(label.y, chart.layout.yaxis.range),
  }));
  const taken = points.map(({ across, up, size }) => ({ centre: across, up, half: size / 3, tall: size / 3 }));
  const annotations = [];
  for (const [rank, { text, x, y, size, across, up }] of points.entries()) {
    const obstacles = rank < ALWAYS_NAMED ? taken.slice(points.length) : taken;
    if (across < 0 || across > area.width || up < 0 || up > area.height) continue;
    const half = (text.length * LETTER_WIDTH) / 2;
    const centre = Math.min(Math.max(across, half), area.width - half);
    const isFree = (shift) =>
      up + shift < area.height - LABEL_HEIGHT / 2 &&
      obstacles.every(
        (other) =>
          Math.abs(other.centre - centre) > other.half + half ||
          Math.abs(other.up - up - shift) > other.tall + LABEL_HEIGHT / 2,
      );
    const yshift = [size / 2 + 8, -size / 2 - 8].find(isFree);
    if (yshift === undefined) continue;
    taken.push({ centre, half, up: up + yshift, tall: LABEL_HEIGHT / 2 });
    annotations.push({
      text, x, y, yshift,
      xshift: centre - across,
      showarrow: false,
      borderpad: 0,
      bgcolor: "rgba(255, 255, 255, 0.8)",
      font: { size: 12 },
    });
  }
  return annotations;
}

async function draw(chart) {
  const { data, layout, labels } = JSON.parse(chart.dataset.figure);
  chart.style.height = `${layout.height}px`;
  const isMap = labels !== undefined;
  // On a touch screen, dragging a map must still scroll the page.
  if (isMap && matchMedia("(pointer: fine)").matches) layout.dragmode = "pan";
  await Plotly.newPlot(chart, data, layout, {
    responsive: true,
    displaylogo: false,
    displayModeBar: isMap,
    showTips: false,
    modeBarButtons: [["zoomIn2d", "zoomOut2d", "autoScale2d"]],
  });
  chart.on("plotly_click", ({ points: [point] }) => location.assign(point.customdata));
  chart.on("plotly_hover", () => chart.classList.add("pointing"));
  chart.on("plotly_unhover", () => chart.classList.remove("pointing"));
  if (isMap) {
    // With fixed ranges, labels cannot move the points that they were placed by.
    const relabel = () =>
      Plotly.relayout(chart, {
        "xaxis.autorange": false,
        "yaxis.autorange": false,
        annotations: placeLabels(chart, labels),
      });
    await relabel();
    chart.on("plotly_relayout", (change) => "annotations" in change || relabel());
  }
  chart.classList.add("drawn");
}

document.querySelectorAll("[data-figure]").forEach(draw);
