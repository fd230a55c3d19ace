/** The moment that the page is being read for, where that is not simply now. */
export const reading: {
  /** While a gesture is being judged there is no time to search for new shadow roots, and it has brought its own. */
  inGesture: boolean;
  /** Where the page was at a gesture that is judged late, and whether a person's Back or Forward had led there. */
  place?: { address: URL; byPerson: boolean } | undefined;
} = { inGesture: false };
