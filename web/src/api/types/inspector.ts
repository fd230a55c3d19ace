export interface InspectorOptions {
  /** The element to fill, which needs a height. Without one, the inspector is a panel over the page. */
  container?: Element | undefined;
  /** Who answers approvals in it, for the record. */
  by?: string | undefined;
}

export interface Inspector {
  /** Takes the inspector away. Disposing of the session does so too. */
  stop(): void;
}
