// The names of pages, containers and actions, as inferred from a definition.

/** Any string, of which an editor offers these. It is for names that can also arise at run time. */
export type Suggested<Names extends string> = Names | (string & {});

type Containers = 'areas' | 'tabs' | 'modals';

// Keys typed as plain `string` end the descent, which would otherwise follow NodeDef for ever.
type PathsIn<Nodes, Prefix extends string> = string extends keyof Nodes
  ? `${Prefix}${string}`
  : { [Name in keyof Nodes & (string | number)]: PathsFrom<Nodes[Name], `${Prefix}${Name}`> }[keyof Nodes & (string | number)];

type PathsUnder<Owner, Key extends string, Prefix extends string> = Key extends keyof Owner
  ? PathsIn<NonNullable<Owner[Key]>, Prefix>
  : never;

type PathsFrom<Node, Path extends string> = Path | PathsUnder<Node, Containers, `${Path}.`>;

type PagesIn<Source> = Source extends { readonly pages: infer Pages } ? keyof Pages & string : never;

type SourcePagesOf<Def> = Def extends { readonly sources: readonly (infer Source)[] } ? PagesIn<Source> : never;

/** The path of every page and container in a definition, such as `'cart' | 'cart.summary'`. */
export type NodePathsOf<Def> = PathsUnder<Def, 'pages', ''> | SourcePagesOf<Def> extends infer Path extends string ? Path : never;

/** The paths that are pages and not containers. */
export type PagesAmong<Paths extends string> = Exclude<Paths, `${string}.${string}`>;

type OwnActions<Owner, Prefix extends string> = 'actions' extends keyof Owner
  ? `${Prefix}${keyof NonNullable<Owner['actions']> & (string | number)}`
  : never;

type ActionsIn<Nodes, Prefix extends string> = string extends keyof Nodes
  ? `${Prefix}${string}`
  : { [Name in keyof Nodes & (string | number)]: ActionsFrom<Nodes[Name], `${Prefix}${Name}.`> }[keyof Nodes & (string | number)];

type ActionsUnder<Owner, Key extends string, Prefix extends string> = Key extends keyof Owner
  ? ActionsIn<NonNullable<Owner[Key]>, Prefix>
  : never;

type ActionsFrom<Node, Prefix extends string> = OwnActions<Node, Prefix> | ActionsUnder<Node, Containers, Prefix>;

/** The id of every action in a definition, such as `'cart.pay'`, and of each link that a source's `crossLinks` could add. */
export type ActionIdsOf<Def> = OwnActions<Def, ''> | ActionsUnder<Def, 'pages', ''> | `go-to-${SourcePagesOf<Def>}` extends infer Id extends
  string
  ? Id
  : never;
