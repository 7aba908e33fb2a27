'use strict';
// ECharts in the page's colours. A chart follows its box's size and the system's light or dark scheme.

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** `options` is a function, of the width, because that and the colours change. `label` says what the chart shows to a screen reader. */
function chart(label, options, style = '') {
  const element = el('div', {class: `chart ${style}`, role: 'img', 'aria-label': label});
  let drawing = null;
  element.options = width => ({
    animation: false,
    color: ['accent', 'second', 'third', 'fourth', 'neutral'].map(colour),
    textStyle: {fontFamily: 'system-ui, sans-serif', color: colour('muted')},
    grid: {left: 8, right: 22, top: 44, bottom: 28, containLabel: true},
    ...options(width),
  });
  element.redraw = () => drawing?.setOption(element.options(element.clientWidth), true);
  new ResizeObserver(() => {
    if (!element.clientWidth) return;
    drawing ??= echarts.init(element, null, {renderer: 'svg'});
    drawing.resize();
    element.redraw();
  }).observe(element);
  matchMedia('screen and (prefers-color-scheme: dark)').addEventListener('change', element.redraw);
  return element;
}

function axis(type, name, labels, more = {}) {
  return {
    type, name, nameLocation: 'middle', nameGap: 28,
    axisLabel: {color: colour('muted'), formatter: labels, hideOverlap: true},
    axisLine: {show: false},
    axisTick: {show: false},
    splitLine: {lineStyle: {color: colour('line')}},
    ...more,
  };
}

/** An upright axis, with its name level above it. */
function yAxis(name, labels, more = {}) {
  return axis('value', name, labels, {nameLocation: 'end', nameGap: 12, nameTextStyle: {align: 'left'}, ...more});
}

/** Every category keeps its label, which slants where there is no room. */
function categoryAxis(name, data, width) {
  const slants = 6.5 * Math.max(...data.map(label => label.length)) > (width - 60) / data.length;
  return axis('category', name, undefined,
    {data, nameGap: slants ? 50 : 28, axisLabel: {color: colour('muted'), fontSize: 11, interval: 0, rotate: slants ? 40 : 0}});
}

const countAxis = name => yAxis(name, format.compact, {minInterval: 1});
const shareAxis = name => yAxis(name, format.roundPercent, {min: 0, max: 1, interval: 0.25});
const legend = () => ({top: 0, right: 0, itemWidth: 14, itemHeight: 9, textStyle: {color: colour('muted')}});

/** `lines` gets the index of the row pointed at. The library would take a string for HTML, so it gets elements. */
function tooltip(lines, trigger = 'axis') {
  return {
    trigger, confine: true,
    backgroundColor: colour('card'), borderColor: colour('line'), textStyle: {color: colour('ink'), fontSize: 13},
    formatter(pointed) {
      const item = [pointed].flat()[0];
      return el('div', {}, lines(item.dataIndex, item).map((line, at) => el('div', {}, at ? line : el('b', {}, line))));
    },
  };
}

const line = (name, data, more = {}) => ({type: 'line', name, data, showSymbol: data.length < 15, ...more});

/** Upright bars, a group for each row. Each series is [name, a row's value, a colour]. */
function barChart(label, rows, category, series, {x, y, stacked = false}) {
  return chart(label, width => ({
    legend: series.length > 1 ? legend() : undefined,
    tooltip: tooltip(at => [category(rows[at]), ...series.map(([name, value]) => `${name}: ${format.count(value(rows[at]))}`)]),
    xAxis: categoryAxis(x, rows.map(category), width),
    yAxis: countAxis(y),
    series: series.map(([name, value, shade]) =>
      ({type: 'bar', name, data: rows.map(value), color: colour(shade), stack: stacked ? 'all' : undefined, barMaxWidth: 48})),
  }));
}
