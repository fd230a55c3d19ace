export const ACCOUNT = { username: 'ada', password: 'tulip-harbour-9' };
export const OTHER_ACCOUNT = { username: 'ben', password: 'maple-lantern-4' };

export const RECORDS = {
  posts: [
    { id: 1, version: 1, title: 'Spring opening hours', body: 'We open at eight.' },
    { id: 2, version: 1, title: 'A new bicycle shed', body: 'It has room for twelve.' },
    { id: 3, version: 1, title: 'Lost umbrella', body: 'Green, with a wooden handle.' },
    { id: 4, version: 1, title: 'Choir practice', body: 'On Tuesdays, in the hall.' },
  ],
  tags: [
    { id: 1, version: 1, name: 'news' },
    { id: 2, version: 1, name: 'events' },
  ],
};

/** What names a record or says what it holds. */
export const RECORD_WORDS = [...RECORDS.posts.flatMap(({ title, body }) => [title, body]), ...RECORDS.tags.map(({ name }) => name)];
