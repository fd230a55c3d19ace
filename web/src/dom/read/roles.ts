// The roles by which a locator finds an element. Their table is in sensor/protocol/role.go.

import { NATIVE_ROLES, OTHER_ROLES } from '../../generated/rules.js';

const SYNONYMS = new Map([
  ['image', 'img'],
  ['presentation', 'none'],
  ['directory', 'list'],
]);
const KNOWN = new Set([...OTHER_ROLES, ...NATIVE_ROLES.map(({ role }) => role)]);
/** These keep their own role though they are said to have none. */
const NEVER_MUTE = ':is(a[href],button,input,select,textarea,summary):not(:disabled),[tabindex],[aria-label],[aria-labelledby]';

const usual = (role: string) => SYNONYMS.get(role) ?? role;
const tokensOf = (element: Element) => element.getAttribute('role')?.toLowerCase().match(/\S+/g) ?? [];
const nativeByTag = new Map<string, (typeof NATIVE_ROLES)[number][]>();
for (const row of NATIVE_ROLES) for (const tag of row.tags.split(',')) nativeByTag.set(tag, [...(nativeByTag.get(tag) ?? []), row]);

/** Returns the first role in the attribute that a browser knows and heeds, or "". */
export function statedRole(element: Element): string {
  const known = (token: string) => KNOWN.has(token) || /^(doc|graphics)-/.test(token);
  const role = tokensOf(element).map(usual).find(known) ?? '';
  return role === 'none' && element.matches(NEVER_MUTE) ? '' : role;
}

/** The attribute's first word counts even if no browser knows it. */
export function rolesOf(element: Element): string[] {
  const stated = statedRole(element);
  const native = stated ? [] : (nativeByTag.get(element.localName) ?? []).filter(({ where }) => !where || element.matches(where));
  const roles = new Set([stated, ...tokensOf(element).slice(0, 1), ...native.map(({ role }) => role)]);
  for (const [synonym, role] of SYNONYMS) if (roles.has(role)) roles.add(synonym);
  roles.delete('');
  return [...roles];
}

export function hasRole(element: Element, role: string | undefined): boolean {
  if (!role) return true;
  if (element.hasAttribute('role')) return rolesOf(element).includes(role);
  return nativeByTag.get(element.localName)?.some((row) => row.role === usual(role) && (!row.where || element.matches(row.where))) ?? false;
}

/** Returns CSS for all the elements that could have a role. */
export const candidatesFor = (role: string) =>
  ['[role]', ...NATIVE_ROLES.filter((row) => row.role === usual(role)).map(({ tags }) => tags)].join();
