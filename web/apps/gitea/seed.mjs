export const ACCOUNT = { user: 'ada', password: 'tulip-harbour-9' };
export const REPOSITORY = '/ada/office';

const MOVE = [
  'We leave the old building at the end of March. This note collects what has been agreed so far, and will be kept up to date.',
  '## Packing',
  'Crates arrive two weeks before the move. Each person packs their own desk, and writes their name and new floor on every side of ' +
    'the crate. Screens and cables stay where they are, since the movers bring padded cases for them. Plants travel by bicycle.',
  '## The day itself',
  'Nobody needs to come in. The network goes down at noon and should be back by the evening, so save your work and plan for a ' +
    'quiet afternoon. If something of yours has not turned up after three days, add a comment here and say what it looks like.',
  '## Afterwards',
  'Old badges stop working on the first Monday. New ones are handed out in room 212, on showing a photograph. Empty crates go ' +
    'back to the loading bay, where they are counted, because each one that is missing costs us 35 euros.',
].join('\n\n');

/** What is posted to the API, in order. Issues are numbered from 1. */
export const RECORDS = [
  ['/user/repos', { name: 'office' }],
  ['/user/repos', { name: 'garden' }],
  ...[
    ['labels', { name: 'repair', color: '#ee0701', description: 'Something is broken' }],
    ['labels', { name: 'supplies', color: '#84b6eb', description: 'Something has run out' }],
    ['labels', { name: 'urgent', color: '#fbca04', description: 'Cannot wait' }],
    ['milestones', { title: 'Spring cleaning' }],
    ['milestones', { title: 'Summer party' }],
    ['milestones', { title: 'Winter repairs' }],
    ['issues', { title: 'Moving to the new building', body: MOVE }],
    ['issues', { title: 'The printer jams', body: 'It happens with thick paper.' }],
    ['issues', { title: 'No more green tea', body: 'The tin is empty.' }],
    ['issues', { title: 'A window will not shut', body: 'Second floor, by the stairs.' }],
  ].map(([kind, record]) => [`/repos${REPOSITORY}/${kind}`, record]),
];

/** What names a record or says what it holds. Every task is in one repository, so a map may have its address. */
export const RECORD_WORDS = RECORDS.slice(1).flatMap(([, record]) => Object.values(record));
