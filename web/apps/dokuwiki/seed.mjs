export const ACCOUNT = { user: 'ada', password: 'tulip-harbour-9' };

export const USERS = [
  { user: 'ada', name: 'Ada Stone', groups: 'admin,user' },
  { user: 'ben', name: 'Ben Reed', groups: 'user' },
  { user: 'cleo', name: 'Cleo Marsh', groups: 'user' },
  { user: 'dev', name: 'Dev Hill', groups: 'user' },
];

export const PAGES = {
  start: '====== Handbook ======\n\n  * [[kitchen]]\n  * [[parking]]\n  * [[holidays]]\n',
  kitchen: '====== Kitchen ======\n\nThe kettle is descaled on Fridays.\n',
  parking: '====== Parking ======\n\nVisitors use bay 14.\n',
};

/** What names a record or says what it holds. */
export const RECORD_WORDS = [...USERS.flatMap(({ user, name }) => [user, name]), 'Handbook', 'kitchen', 'parking', 'holidays', 'kettle'];
