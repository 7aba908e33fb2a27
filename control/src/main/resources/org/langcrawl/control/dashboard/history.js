'use strict';
// What was decided, and the buttons that take it back.

const DECISIONS = {
  human: 'marked as human', translated: 'marked as translated', misdetected: `marked as not ${crawl.target}`, park: 'parked', revive: 'revived',
  deepen: 'ten links deeper', category: 'category', license: 'licence', reset: 'all decisions taken back', forget: 'forgotten for good', review: 'applied',
};

function describeDecision({action, detail, undone_at: undone}) {
  return DECISIONS[action] + (detail && `: ${detail}`) + (undone ? ` (undone ${moment(undone)})` : '');
}

async function showHistory() {
  const {decisions, more} = await ask('history');
  byId('decisions').replaceChildren(new Table('Decisions', [
    column.long('subject', 'About', (subject, row) => row.round || row.action === 'forget' ? subject : siteButton(row.site, subject)),
    column.long('text', 'Decision', (text, row) => el('span', {}, `${text} `, row.undoable && button('Undo', event => undo(row, event.target), {class: 'small', 'data-undo': row.site ?? row.round}))),
    column.text('at', 'When', moment),
  ], decisions.map(one => ({...one, subject: one.name ?? `Review ${one.round}`, text: describeDecision(one)})), {empty: 'Nothing has been decided yet.'}).element,
  more ? note('`langcrawl history` also lists the earlier ones.') : '');
}

async function undo({site, round}, pressed) {
  if (round && !confirm(`Take back all the answers of review ${round}? They cannot be applied again.`)) return;
  pressed.disabled = true;
  await report('history-said', 'Undoing…', async () => (await (round ? tell('undo', {round}) : tell('decide', {site, action: 'undo'}))).message);
  changed();
}
