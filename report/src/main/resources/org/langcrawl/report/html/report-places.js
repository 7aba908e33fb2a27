'use strict';

/** Equal Earth (Šavrič, Patterson and Jenny), so that a country's ink is in proportion to its area. */
function equalEarth([longitude, latitude]) {
  const [a, b, c, d] = [1.340264, -0.081106, 0.000893, 0.003796];
  const t = Math.asin(Math.sqrt(3) / 2 * Math.sin(latitude * Math.PI / 180));
  const slope = a + 3 * b * t ** 2 + 7 * c * t ** 6 + 9 * d * t ** 8;
  return [longitude * Math.PI / 180 * Math.cos(t) / (Math.sqrt(3) / 2 * slope), a * t + b * t ** 3 + c * t ** 7 + d * t ** 9];
}

/** The outlines as they are drawn. A country that is only a point becomes a small disc. */
function projectedWorld() {
  const disc = ([x, y]) => [[Array.from({length: 13}, (_, at) => [x + 0.03 * Math.cos(at * Math.PI / 6), y + 0.03 * Math.sin(at * Math.PI / 6)])]];
  const features = world.features.filter(feature => feature.geometry).map(({properties, geometry: {type, coordinates}}) => ({
    type: 'Feature',
    properties: {name: properties.country, small: type === 'Point'},
    geometry: {
      type: 'MultiPolygon',
      coordinates: type === 'Point' ? disc(equalEarth(coordinates)) : coordinates.map(polygon => polygon.map(ring => ring.map(equalEarth))),
    },
  }));
  const hosting = new Set(figures.places.countries.map(row => row.country));
  const drawn = features.filter(({properties}) => !properties.small || hosting.has(properties.name));
  return {type: 'FeatureCollection', features: drawn.sort((a, b) => a.properties.small - b.properties.small)};
}

function placesSection() {
  const {places} = figures;
  const homes = places.home_countries.map(countryName).sort(byName);
  const listed = homes.length > 12
    ? `the ${homes.length} countries and territories where ${target} is official or mostly spoken`
    : new Intl.ListFormat('en-GB').format(homes);
  const home = homes.length ? `Home means ${listed}.` : `No home country is known for ${target}.`;
  return {
    id: 'places', title: 'Places',
    lead: `Where each site’s server is, which need not be where its writers are. ${home}`,
    cards: [
      mapCard(),
      tableCard('places-several_addresses', 'Sites hosted at several addresses',
        `${format.of(places.sites_with_several_addresses, 'site')}. Several addresses often mean a delivery network, whose country says little. `
        + (cutShort(places.several_addresses.length, places.sites_with_several_addresses)?.replace('richest', 'with most') ?? ''),
        [siteColumn, countryColumn('Counted in'), column.count('addresses', 'Addresses'), column.long('ips', 'Which')],
        {wide: true, empty: ''}),
    ],
  };
}

function mapCard() {
  const {views, countries} = figures.places;
  const title = 'Hosting countries';
  let view = views[0];
  const rows = () => countries.filter(row => row.view === view.view);
  echarts.registerMap('world', projectedWorld());
  const map = chart('A world map of the table of countries below', () => mapOptions(rows().filter(row => row.country)), 'map');
  const caption = el('p', {'aria-live': 'polite'});
  const table = new Table(title, [column.text('name', 'Country'), column.bar(column.count('sites', 'Sites')), column.count('pages', 'Pages'),
    column.count('pages_in_target', inTarget), column.count('corpus_pages', 'In the corpus'), column.size('target_bytes', targetText)], [], {step: 5});
  const choose = chosen => {
    view = chosen;
    caption.replaceChildren(el('b', {}, `${view.description}: `), `${format.of(view.sites, 'site')}, ${format.count(view.at_home)} at home, `
      + `${format.count(view.abroad)} abroad and ${format.count(view.unknown)} of unknown country.`);
    table.show(rows());
    map.redraw();
  };
  const choices = (heading, some) => el('fieldset', {}, el('legend', {}, heading), some.map(one => el('label', {class: 'view'},
    el('input', {type: 'radio', name: 'view', value: one.view, checked: one === view, change: () => choose(one)}),
    el('span', {}, one.step ? `${one.step}. ${one.description}` : one.description), el('b', {}, format.count(one.sites)))));
  choose(view);
  return card('places-countries', title, null, el('div', {class: 'places'},
    el('div', {},
      choices('The funnel', views.filter(one => one.step)),
      choices('Other views', views.filter(one => !one.step)),
      note('Each step follows those before it. Step 4 is a rule of thumb for translated sites, and drops a Wikipedia too, unless you rule it human. '
        + 'Step 5 brings back those on a home-country domain. ', csv('places-views', 'the views', null, 'Views as CSV'))),
    el('div', {}, caption, map, table.element)),
  {wide: true, table, downloads: [
    ...pictures('places-countries', title, map, () => [caption.textContent, byId('map-credit').innerText]),
    download('GeoJSON', title, 'places-countries.geojson', 'application/geo+json', () => JSON.stringify(world))]});
}

/** Colours go by the logarithm, on one scale for all views, so that stepping through them shows what goes. */
function mapOptions(rows) {
  const most = Math.max(2, ...figures.places.countries.filter(row => row.country).map(row => row.sites));
  const sitesIn = code => rows.find(row => row.country === code)?.sites ?? 0;
  return {
    tooltip: tooltip((at, item) => [countryName(item.name), format.of(sitesIn(item.name), 'site')], 'item'),
    visualMap: {
      show: rows.length > 0, min: 0, max: Math.log(most), text: [`${format.of(most, 'site')} (log scale)`, '1'], hoverLink: false,
      orient: 'horizontal', left: 'center', bottom: 0, itemWidth: 9, itemHeight: 110,
      textStyle: {color: colour('muted')}, inRange: {color: [colour('low'), colour('high')]},
    },
    series: {
      type: 'map', map: 'world', left: 0, right: 0, top: 0, bottom: 22, selectedMode: false,
      itemStyle: {areaColor: colour('land'), borderColor: colour('card'), borderWidth: 0.4},
      emphasis: {label: {show: false}, itemStyle: {areaColor: colour('second')}},
      data: rows.map(row => ({name: row.country, value: Math.log(row.sites)})),
    },
  };
}
