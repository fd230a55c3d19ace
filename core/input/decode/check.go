package decode

import (
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/value"
)

// A value can contain itself. Readers refuse one long before this depth.
const deepest = 24

// Check returns the faults of an object, with paths that start inside it. It calls none of the app's functions.
func (s *Shape) Check(object value.Value) []Fault {
	var c checker
	c.object(s, nil, object, "")
	return c.faults
}

type checker struct {
	faults []Fault
	depth  int
}

// place is where a value stands: at a path, under a key of an object of some shape.
type place struct {
	parent *Shape
	key    *Key
	path   string
}

func (c *checker) object(s, parent *Shape, object value.Value, prefix string) {
	for i := range s.Keys {
		key := &s.Keys[i]
		v, err := object.Lookup(key.Name)
		if err == nil && key.Rule&Required == 0 && key.absent(v) {
			continue
		}
		at := place{s, key, prefix + key.Name}
		switch {
		case err != nil:
			c.add(at, WrongType, "cannot be read: "+err.Error())
		case key.ForKind == "" || object.Get("kind").Is(key.ForKind):
			c.value(key.Shape, v, at)
		case v.Given():
			c.faults = append(c.faults, Fault{Kind: Misplaced, Path: at.path, Problem: "is ignored, since it is only for the kind " + text.Quote(key.ForKind)})
		}
	}
	if s.Others == IgnoreOthers {
		return
	}
	for _, name := range object.Entries().Keys() {
		if !s.knows(name) {
			c.otherKey(s, parent, name, prefix)
		}
	}
}

func (k *Key) absent(v value.Value) bool {
	return !v.Given() || k.Rule&Nullable != 0 && v.IsNullish() || k.Rule&Falsy != 0 && !v.Truthy()
}

func (c *checker) value(wanted *Shape, v value.Value, at place) {
	s := wanted.For(v)
	switch {
	case s == nil:
		c.add(at, WrongType, "must be "+wanted.describe()+", not "+found(v))
	case !s.allows(v):
		c.add(at, UnknownValue, "must be "+wanted.describe()+", not "+v.Summary())
	case c.depth < deepest && !s.Apart:
		c.depth++
		c.contents(s, v, at)
		c.depth--
	}
}

func (c *checker) contents(s *Shape, v value.Value, at place) {
	switch s.Type {
	case TypeObject:
		c.object(s, at.parent, v, at.path+".")
	case TypeList:
		if s.LenientItems {
			at.key = &Key{Rule: Tolerated}
		}
		for i, item := range v.Entries().Items() {
			c.value(s.Of, item, place{at.parent, at.key, at.path + "[" + strconv.Itoa(i) + "]"})
		}
	case TypeTable:
		for _, entry := range v.Fields() {
			c.value(s.Of, entry.Value, place{at.parent, at.key, at.path + "." + entry.Key})
		}
	default:
	}
}

func found(v value.Value) string {
	if v.IsPrimitive() && !v.IsNullish() {
		return "the " + v.TypeName() + " " + v.Summary()
	}
	return v.TypeName()
}

func (c *checker) add(at place, kind Kind, problem string) {
	if at.key.Advice != "" {
		problem += ". " + at.key.Advice
	}
	c.faults = append(c.faults, Fault{Kind: kind, Path: at.path, Problem: problem, Fatal: at.key.Rule&Tolerated == 0})
}

// otherKey takes a key for misplaced if the object around this one knows it, or one directly inside does.
func (c *checker) otherKey(s, parent *Shape, name, prefix string) {
	nearest := text.Nearest(name, s.Names())
	fault := Fault{Kind: UnknownKey, Path: prefix + name, Problem: "is an unknown key", Fatal: s.Others == RefuseOthers}
	if text.IsSlip(name, nearest) {
		fault.Near = nearest
	}
	if inner := slices.IndexFunc(s.Keys, func(key Key) bool { return key.Shape.holds(name) }); inner >= 0 {
		fault.Kind, fault.Problem = Misplaced, "is an unknown key here (there is one under "+text.Quote(s.Keys[inner].Name)+")"
	} else if parent != nil && parent.knows(name) {
		fault.Kind, fault.Problem = Misplaced, "is an unknown key here (there is one a level further out)"
	}
	if s.Others == WarnOfLikely && fault.Kind == UnknownKey && fault.Near == "" {
		return
	}
	if fault.Fatal {
		fault.Problem += ". The keys are " + text.List(s.Names())
	} else {
		fault.Problem += ", and is ignored"
	}
	fault.Problem += ". Did you mean " + text.Quote(nearest) + "?"
	c.faults = append(c.faults, fault)
}
