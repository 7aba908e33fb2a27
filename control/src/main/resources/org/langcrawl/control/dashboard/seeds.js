'use strict';
// Adding seeds, and what became of each.

function addSeeds() {
  const outcomes = {added: 'added', known: 'known already', refused: 'refused', waiting: 'waiting'};
  return report('seed-said', 'Adding…', async () => {
    const {message, seeds} = await tell('seeds', {}, byId('seed-text').value);
    const refused = seeds.filter(seed => seed.outcome === 'refused');
    // What was refused stays, so that it can be mended.
    byId('seed-text').value = refused.map(seed => seed.text).join('\n');
    byId('seed-results').replaceChildren(new Table('Seeds', [
      column.long('name', 'Address', (name, row) => row.site ? siteButton(row.site, name) : el('bdi', {}, name)),
      column.long('outcome', 'Result', (outcome, row) => outcomes[outcome] + (row.remark && `: ${row.remark}`)),
    ], [...refused, ...seeds.filter(seed => seed.outcome !== 'refused')]).element);
    changed();
    return message;
  });
}
