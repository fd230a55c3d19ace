/** Fetches the inspector, which is no part of any other download. The classic script has load-beside.ts in place of this file. */
export const loadInspector = (): Promise<typeof import('./index.js')> => import('./index.js');
