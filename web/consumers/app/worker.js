import { init } from 'footfall';
import { initSchema } from 'footfall/schema';
import { shop } from './shop.js';

export default {
  async fetch() {
    await Promise.all([init(), initSchema()]);
    return Response.json(await shop());
  },
};
