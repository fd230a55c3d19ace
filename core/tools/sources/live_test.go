package sources_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/sources"
	"footfall/core/value"
)

// rig is a store and a port made by hand. The port knows the action "known", and those that its mounts declare.
type rig struct {
	*sources.Live
	t        *testing.T
	rows     string
	log      []string
	declared []string
	// broken names a method that fails, and during is run once, inside the next registration.
	broken string
	during func()
}

type method struct {
	value.Inert
	call func(args []value.Value) (value.Value, error)
}

func (method) Class() value.Class { return value.ClassFunction }

func (m method) Call(_ value.Value, args ...value.Value) (value.Value, error) { return m.call(args) }

func (r *rig) method(name string, call func(args []value.Value) (value.Value, error)) value.Field {
	return value.F(name, value.Opaque(method{call: func(args []value.Value) (value.Value, error) {
		if r.broken == name {
			return value.Undefined, errors.New(name + " broke")
		}
		return call(args)
	}}))
}

// logging makes a method that notes a label and its primitive arguments.
func (r *rig) logging(name, label string, result value.Value) value.Field {
	return r.method(name, func(args []value.Value) (value.Value, error) {
		primitives := slices.DeleteFunc(slices.Clone(args), func(v value.Value) bool { return !v.IsPrimitive() })
		r.log = append(r.log, strings.Join(append([]string{label}, value.Array(primitives...).Texts()...), " "))
		return result, nil
	})
}

func (r *rig) register(args []value.Value) (value.Value, error) {
	declaring := args[1].Owns("actions")
	verb, name := "bind ", strings.Join(args[1].Get("handlers").Keys(), "")
	if declaring {
		definition := args[1].Get("actions").Fields()[0]
		verb, name = "declare("+strings.Join(definition.Value.Keys(), ",")+") ", definition.Key
		r.declared = append(r.declared, name)
	} else if name != "known" && !slices.Contains(r.declared, name) {
		return value.Undefined, errors.New("no such action")
	}
	mount := name + args[1].Get("instance").Str()
	r.log = append(r.log, verb+mount)
	if during := r.during; during != nil {
		r.during = nil
		during()
	}
	return value.Object(r.logging("setEnabled", "enable", value.Undefined), r.logging("setBusy", "busy", value.Undefined),
		r.method("unregister", func([]value.Value) (value.Value, error) {
			if at := slices.Index(r.declared, name); declaring {
				r.declared = slices.Delete(r.declared, at, at+1)
			}
			r.log = append(r.log, "release "+mount)
			return value.Undefined, nil
		})), nil
}

func newRig(t *testing.T, rows string) *rig {
	t.Helper()
	r := &rig{t: t, rows: rows}
	store := value.Object(
		r.logging("subscribe", "subscribe", r.logging("unsubscribe", "unsubscribe", value.Undefined).Value),
		r.method("actions", func([]value.Value) (value.Value, error) {
			return testvalue.Parse(strings.NewReplacer("<", "{node: home, handler: Returns(), name: ", ">", "}").Replace(r.rows)), nil
		}),
	)
	port := value.Object(
		r.method("registerActions", r.register),
		r.logging("whenPageChanges", "follow", r.logging("unfollow", "unfollow", value.Undefined).Value),
		r.method("reportGap", func(args []value.Value) (value.Value, error) {
			r.log = append(r.log, "gap "+args[0].Get("reason").Str())
			testvalue.Want(t, "gap", args[0].Pick("principal", "actionsMayBeStale"), `{principal: system, actionsMayBeStale: true}`)
			return value.Undefined, nil
		}),
	)
	r.Live = sources.NewLive(store, port, value.Func(func(message value.Value) (value.Value, error) {
		r.log = append(r.log, "warn"+message.Str()[strings.LastIndex(message.Str(), ":")+1:])
		return value.Undefined, nil
	}))
	return r
}

func attached(t *testing.T, rows string) *rig {
	t.Helper()
	r := newRig(t, rows)
	if err := r.Attach(testvalue.Parse(`Returns()`)); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) want(calls string) {
	r.t.Helper()
	if got := strings.Join(r.log, "; "); got != calls {
		r.t.Errorf("after %s:\n got %s\nwant %s", r.rows, got, calls)
	}
	r.log = nil
}

func (r *rig) read(rows, calls string) {
	r.t.Helper()
	r.rows = rows
	r.Changed()
	r.want(calls)
}

func TestMountsFollowTheStore(t *testing.T) {
	const blocked = `blockedBecause: {says: Wait, clearedBy: app}`
	// Each script alternates the store's rows and the calls that they cause. <x> is a row named x that has a handler.
	for name, script := range map[string][]string{
		"a known action is bound, and a new one declared": {
			`[<known, does: K>, <new, does: N, enabled: false, busy: Saving>]`, "bind known; declare(does,handler) new; enable new false; busy new Saving",
		},
		"a row with no handler declares": {
			`[{node: home, name: known, does: K}, {node: home, name: other, handler: null}]`, "declare(does) known; declare(handler) other",
		},
		"only switches and labels are passed on": {
			`[<known>]`, "bind known",
			`[<known, does: Other, enabled: true>]`, "",
			`[<known, enabled: false, busy: Saving>]`, "enable known false; busy known Saving",
			`[<known, enabled: false, busy: Saving>]`, "",
			`[<known>]`, "enable known true; busy known undefined",
		},
		"releases come first":       {`[<a>]`, "declare(handler) a", `[<b>]`, "release a; declare(handler) b"},
		"the last duplicate counts": {`[<known, busy: First>, <known, busy: Last>]`, "bind known; busy known Last"},
		"a new reason mounts again": {
			`[<known, blockedBecause: Returns()>]`, "bind known",
			`[<known>]`, "",
			`[<known, ` + blocked + `>]`, "release known; bind known",
			`[<known, ` + blocked + `>]`, "",
			`[<known, blockedBecause: {says: Wait, clearedBy: user}>]`, "release known; bind known",
			`[<known>]`, "release known; bind known",
		},
		"a shared action lasts as long as its last row": {
			`[<x, does: X, instance: '1'>, <x, instance: '2'>, <x, instance: '3'>]`, "declare(does,handler) x1; bind x2; bind x3",
			`[<x, instance: '2'>, <x, instance: '3'>]`, "release x1; declare(does) x",
			`[<x, instance: '3'>]`, "release x2",
			`[]`, "release x3; release x",
		},
		"rows that leave together keep nothing": {
			`[<x, instance: '1'>, <x, instance: '2'>]`, "declare(handler) x1; bind x2", `[]`, "release x1; release x2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := attached(t, `[]`)
			r.want("subscribe; follow")
			for step := range slices.Chunk(script, 2) {
				r.read(step[0], step[1])
			}
		})
	}
}

func TestAFailedFirstReadLeavesNothing(t *testing.T) {
	for _, c := range []struct{ rows, broken, mentions, calls string }{
		{`[]`, "subscribe", "subscribe broke", ""},
		{`[]`, "actions", "actions broke", "subscribe; follow; unsubscribe; unfollow"},
		{`{}`, "", "array", "subscribe; follow; unsubscribe; unfollow"},
		{`[{name: a}]`, "", "node", "subscribe; follow; unsubscribe; unfollow"},
		{`[<known, busy: B>]`, "setBusy", "setBusy broke", "subscribe; follow; bind known; unsubscribe; unfollow; release known"},
	} {
		r := newRig(t, c.rows)
		r.broken = c.broken
		testvalue.WantMention(t, c.rows, value.FromError(r.Attach(testvalue.Parse(`Returns()`))).Text(), c.mentions)
		r.want(c.calls)
	}
}

func TestLaterFailuresWarnEachTimeAndReportOnceInAStreak(t *testing.T) {
	r := attached(t, `[<known>]`)
	r.log, r.broken = nil, "actions"
	r.read(`[]`, "warn actions broke; gap other")
	r.read(`[]`, "warn actions broke")
	r.broken = ""
	r.read(`[<known>]`, "")
	r.broken = "setEnabled"
	r.read(`[<known, enabled: false>]`, "warn setEnabled broke; gap other")
	r.broken = ""
	r.read(`[<known, enabled: false>]`, "enable known false")
}

func TestANotificationInTheMiddleOfAReadIsNotLost(t *testing.T) {
	r := attached(t, `[]`)
	r.log, r.during = nil, func() {
		r.rows = `[<b>]`
		r.Changed()
	}
	r.read(`[<a>]`, "declare(handler) a; release a; declare(handler) b")
}

func TestDetachFinishesWhateverFails(t *testing.T) {
	r := attached(t, `[<known>]`)
	r.log, r.broken = nil, "unsubscribe"
	testvalue.WantMention(t, "first detach", value.FromError(r.Detach()).Text(), "unsubscribe broke")
	r.want("unfollow; release known")
	if err := r.Detach(); err != nil {
		t.Errorf("second detach: %v", err)
	}
	r.read(`[<a>]`, "")
}

func TestDetachInTheMiddleOfAReadLeavesNoMount(t *testing.T) {
	r := attached(t, `[]`)
	r.log, r.during = nil, func() { _ = r.Detach() }
	r.read(`[<a>, <b>]`, "declare(handler) a; unsubscribe; unfollow; release a")
}
