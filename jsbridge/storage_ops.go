package jsbridge

import (
	"footfall/core/session"
	"footfall/core/value"
)

// roomInTab leaves the app some of the five million or so characters that a browser gives a site.
const roomInTab = 4_000_000

// store is a journal.Store behind JavaScript functions.
type store struct {
	scope                   *scope
	get, set, remove, flush value.Value
}

func (s *store) Get(key string) (text string, found bool, err error) {
	item, err := s.get.Call(value.String(key))
	if err == nil {
		err = item.Readable()
	}
	return item.Str(), !item.IsNullish(), err
}

func (s *store) Set(key, text string) error {
	_, err := s.set.Call(value.String(key), value.String(text))
	return err
}

// Remove cannot do anything about a failure, and what is left behind is listed nowhere.
func (s *store) Remove(key string) { _, _ = s.remove.Call(value.String(key)) }

func (s *store) Flush(done func(error)) {
	if !s.flush.Given() {
		done(nil)
	} else if result, err := s.flush.Call(); err != nil {
		done(err)
	} else {
		s.scope.Await(result, func(_ value.Value, err error) { done(err) })
	}
}

// sharedStore is a once.SharedStore behind JavaScript functions.
type sharedStore struct {
	scope *scope
	get   func(name string) value.Value
}

func (s sharedStore) Read() (map[string]string, error) {
	items, err := s.get("read").Call()
	if err == nil {
		items, err = items.Copy() // What a function returns is only lent.
	}
	if err == nil && items.Kind() != value.KindObject {
		err = value.TypeError("the shared store gave " + items.TypeName())
	}
	texts := map[string]string{}
	for i, name := range items.Keys() {
		texts[name] = items.Items()[i].Str()
	}
	return texts, err
}

func (s sharedStore) Write(name, text string) error {
	_, err := s.get("write").Call(value.String(name), value.String(text))
	return err
}

func (s sharedStore) Exclusively(decide func(), done func(error)) {
	turn := s.scope.once(func(arguments) { decide() })
	finish := func(_ value.Value, err error) {
		s.scope.free(turn)
		done(err)
	}
	if result, err := s.get("exclusively").Call(turn.value()); err != nil {
		finish(result, err)
	} else {
		s.scope.Await(result, finish)
	}
}

// Erase fails only where storage is blocked, and so holds nothing.
func (s sharedStore) Erase() { _, _ = s.get("erase").Call() }

// readStorage takes what only JavaScript can supply: {errorOfClass, revisited}, and for a store {key, inTab, get, set, remove, flush, shared, seed}.
func (sc *scope) readStorage(given value.Value, into *session.Storage) {
	get := given.Retain().Get
	errors := map[string]value.Value{}
	into.Revisited, into.ErrorOfClass = get("revisited").IsTrue(), func(class string) value.Value {
		if !errors[class].Given() {
			made, _ := get("errorOfClass").Call(value.String(class))
			errors[class] = made.Retain()
		}
		return errors[class]
	}
	if shared := get("shared"); shared.Given() {
		into.Shared, into.Seed = sharedStore{sc, shared.Get}, get("seed").Str()
	}
	if get("key").Given() {
		into.Key = get("key").Str()
		if get("inTab").IsTrue() {
			into.Room = roomInTab
		}
		into.Store = &store{sc, get("get"), get("set"), get("remove"), get("flush")}
	}
}

func snapshot(sc *scope, _ arguments) (value.Encoder, error) {
	return value.String(sc.session.Snapshot()), nil
}

func catchUp(sc *scope, _ arguments) (value.Encoder, error) {
	sc.session.CatchUp()
	return nil, nil
}

func forget(sc *scope, _ arguments) (value.Encoder, error) {
	sc.session.Forget()
	return nil, nil
}

// closeSession returns whether an outer call is still using the scope.
func closeSession(sc *scope, _ arguments) (value.Encoder, error) {
	sc.session.Close()
	return value.Bool(sc.depth > 1), nil
}

func retention(sc *scope, _ arguments) (value.Encoder, error) { return sc.session.Kept(), nil }

func drainGaps(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.DrainGaps()), nil
}
