package sources

import (
	"cmp"
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/host"
	"footfall/core/value"
)

const readFailed = "The app's store of actions could not be read, so older bindings are being served."

// rowKeys are those of a row that are not part of its action's definition.
var rowKeys = []string{"node", "name", "instance", "enabled", "busy"}

// Live keeps a port's mounts in step with a store. It knows both only by their methods, since an app may make either by hand.
type Live struct {
	store, port, warn value.Value
	unsubscribers     []value.Value
	mounts            ordered.Map[identity, *mount]
	// keepers hold a declaration whose own row has gone, while other rows still use it.
	keepers map[action]*mount
	// again is set if the store spoke in the middle of a read, and failing from a failed read to a good one.
	reading, again, failing, detached bool
}

type action struct{ node, name string }

type identity struct {
	action
	instance    string
	hasInstance bool
}

type mount struct {
	handle value.Value
	// declared is the definition that the mount brought, or undefined if it only bound a handler.
	declared, busy value.Value
	disabled       bool
	// blocked stands for an object given as blockedBecause.
	blocked [3]string
}

// NewLive reads nothing yet. warn is a function.
func NewLive(store, port, warn value.Value) *Live {
	return &Live{store: store.Retain(), port: port.Retain(), warn: warn.Retain(), keepers: map[action]*mount{}}
}

func invoke(object value.Value, method string, args ...value.Value) (value.Value, error) {
	function := object.Get(method)
	if !function.IsFunction() {
		return value.Undefined, value.TypeError(host.Prefix + "a live source needs the method " + method + "(), but found " + function.TypeName() + ".")
	}
	return function.CallOn(object, args...)
}

// Attach subscribes changed, a function that calls Changed, and reads the store. If that fails it leaves nothing behind.
func (l *Live) Attach(changed value.Value) error {
	l.reading = true // A store may call back as soon as it is subscribed to.
	unsubscribe, err := invoke(l.store, "subscribe", changed)
	l.unsubscribers = append(l.unsubscribers, unsubscribe.Retain())
	if err == nil && l.port.Get("whenPageChanges").IsFunction() {
		unsubscribe, err = invoke(l.port, "whenPageChanges", changed)
		l.unsubscribers = append(l.unsubscribers, unsubscribe.Retain())
	}
	l.reading = false
	if err == nil {
		err = l.read()
	}
	if err != nil {
		_ = l.Detach() // The first error is the one to tell.
	}
	return err
}

// Changed reads the store again. It never fails, since it runs inside the app's own notifications.
func (l *Live) Changed() {
	l.again = true
	if l.reading || l.detached {
		return
	}
	err := l.read()
	first := err != nil && !l.failing
	l.failing = err != nil
	if l.failing {
		_, _ = l.warn.Call(value.String(host.Prefix + "a live source could not read its store, and keeps the actions that it had: " + err.Error()))
	}
	if first && l.port.Get("reportGap").IsFunction() {
		_, _ = invoke(l.port, "reportGap", value.Object(
			value.F("request", value.String(readFailed)), value.F("reason", value.String("other")),
			value.F("principal", value.String("system")), value.F("actionsMayBeStale", value.Bool(true)),
		))
	}
}

// A store that speaks during each read is left until its next notification after this many.
const mostRounds = 5

func (l *Live) read() (err error) {
	l.reading, l.again = true, true
	defer func() { l.reading = false }()
	for round := 0; round < mostRounds && l.again && err == nil && !l.detached; round++ {
		l.again = false
		err = l.reconcile()
	}
	if l.detached { // App code has detached in the middle of the read, perhaps as a mount was being opened.
		return l.Detach()
	}
	return err
}

func (l *Live) rows() (rows ordered.Map[identity, value.Value], err error) {
	given, err := invoke(l.store, "actions")
	if err == nil && !given.IsArray() {
		err = value.TypeError(host.Prefix + "a live store's actions() must return an array, not " + given.TypeName() + ".")
	}
	for _, row := range given.Entries().Items() {
		node, name, instance := row.Get("node"), row.Get("name"), row.Get("instance")
		if err == nil && (!node.IsString() || !name.IsString()) {
			err = value.TypeError(host.Prefix + `each action of a live store needs a "node" and a "name", both strings.`)
		}
		rows.Set(identity{action{node.Str(), name.Str()}, instance.Text(), instance.Given()}, row)
	}
	return rows, err
}

func (l *Live) reconcile() error {
	rows, err := l.rows()
	for id := range l.mounts.All() {
		if err == nil && !rows.Has(id) {
			err = l.release(id, &rows)
		}
	}
	for id, row := range rows.All() {
		if err == nil && !l.detached {
			err = l.follow(id, row)
		}
	}
	return err
}

func blockOf(row value.Value) (block [3]string) {
	if given := row.Get("blockedBecause"); given.IsObject() {
		return [3]string{"object", given.Get("says").Text(), given.Get("clearedBy").Text()}
	}
	return block
}

func (l *Live) follow(id identity, row value.Value) (err error) {
	m := l.mounts.Get(id)
	if m != nil && m.blocked != blockOf(row) {
		m, err = nil, l.release(id, &ordered.Map[identity, value.Value]{})
	}
	if m == nil && err == nil {
		m, err = l.open(id, row)
	}
	if disabled := row.Get("enabled").IsFalse(); err == nil && m.disabled != disabled {
		_, err = invoke(m.handle, "setEnabled", value.String(id.name), value.Bool(!disabled))
		if err == nil {
			m.disabled = disabled
		}
	}
	if busy := row.Get("busy"); err == nil && busy.IsPrimitive() && !value.SameValue(busy, m.busy) {
		_, err = invoke(m.handle, "setBusy", value.String(id.name), busy)
		if err == nil {
			m.busy = busy
		}
	}
	return err
}

// open binds the row's handler if its action is known, and otherwise declares that. Only trying can tell.
func (l *Live) open(id identity, row value.Value) (*mount, error) {
	m, handler, instance := &mount{blocked: blockOf(row)}, row.Get("handler"), row.Get("instance")
	var err error
	if !handler.IsNullish() {
		m.handle, err = l.register(id.action, "handlers", handler, instance)
	}
	if handler.IsNullish() || err != nil {
		m.declared = row.Entries().Select(func(key string, _ value.Value) bool { return key != "handler" && !slices.Contains(rowKeys, key) })
		definition := value.Object(append(m.declared.Fields(), value.F("handler", handler))...).Defined()
		m.handle, err = l.register(id.action, "actions", definition, instance)
		if err != nil {
			return nil, err
		}
	}
	m.declared.Retain()
	l.mounts.Set(id, m)
	return m, nil
}

func (l *Live) register(a action, under string, entry, instance value.Value) (value.Value, error) {
	options := value.Object(value.F(under, value.Object(value.F(a.name, entry))), value.F("instance", instance)).Defined()
	handle, err := invoke(l.port, "registerActions", value.String(a.node), options)
	return handle.Retain(), err
}

func (m *mount) close() error {
	defer m.handle.Release()
	defer m.declared.Release()
	_, err := invoke(m.handle, "unregister")
	return err
}

// release closes a row's mount. An action stays declared for as long as a row that is staying has only bound it.
func (l *Live) release(id identity, staying *ordered.Map[identity, value.Value]) error {
	m := l.mounts.Get(id)
	l.mounts.Delete(id)
	err, keeper := m.close(), l.keepers[id.action]
	if keeper == nil && !m.declared.Given() {
		return err
	}
	needed := false
	for other, sharer := range l.mounts.All() {
		needed = other.action == id.action && !sharer.declared.Given() && (keeper != nil || staying.Has(other))
		if needed {
			break
		}
	}
	switch {
	case needed && keeper == nil && err == nil:
		keeper = &mount{}
		keeper.handle, err = l.register(id.action, "actions", m.declared, value.Undefined)
		if err == nil {
			l.keepers[id.action] = keeper
		}
	case !needed && keeper != nil:
		delete(l.keepers, id.action)
		return keeper.close()
	}
	return err
}

// Detach unsubscribes and closes every mount, and returns the first error on the way. Later calls, and later notifications, do nothing.
func (l *Live) Detach() (first error) {
	unsubscribers := l.unsubscribers
	l.detached, l.unsubscribers = true, nil
	for _, unsubscribe := range unsubscribers {
		if unsubscribe.IsFunction() {
			_, err := unsubscribe.Call()
			first = cmp.Or(first, err)
		}
	}
	for id := range l.mounts.All() {
		first = cmp.Or(first, l.release(id, &ordered.Map[identity, value.Value]{}))
	}
	return first
}
