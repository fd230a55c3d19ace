package jsbridge

import (
	"cmp"

	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

func explain(sc *scope, args arguments) (value.Encoder, error) {
	return sc.session.Explain(args.text(0))
}

func howToReach(sc *scope, args arguments) (value.Encoder, error) {
	hops, err := sc.session.HowToReach(args.text(0))
	if hops == nil {
		return value.Null, err
	}
	return value.All(hops), nil
}

func whatUnblocks(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.session.WhatUnblocks(args.text(0))), nil
}

// controls is a set of bindings that the app can switch and label by name.
type controls interface {
	SetEnabled(name string, enabled bool) error
	SetBusy(name string, label value.Value) error
}

// setters makes the two setters of a handle, which do nothing once free has been called.
func (sc *scope) setters(c controls) (fields []value.Field, free func()) {
	setEnabled := sc.export(func(_ *scope, args arguments) (value.Encoder, error) {
		return nil, c.SetEnabled(args.text(0), args.at(1).Truthy())
	})
	setBusy := sc.export(func(_ *scope, args arguments) (value.Encoder, error) {
		return nil, c.SetBusy(args.text(0), args.at(1))
	})
	fields = []value.Field{value.F("setEnabled", setEnabled.value()), value.F("setBusy", setBusy.value())}
	return fields, func() { sc.free(setEnabled, setBusy) }
}

func (sc *scope) mountHandle(m *surface.Mount, err error) (value.Encoder, error) {
	if err != nil {
		return nil, err
	}
	fields := []value.Field{value.F("id", value.String(m.ID)), value.F("node", value.String(m.Node.Path))}
	if m.Instance != nil {
		fields = append(fields, value.F("instance", value.String(*m.Instance)))
	}
	setters, free := sc.setters(m)
	unregister := sc.once(func(arguments) {
		free()
		m.Release()
	})
	return value.Object(append(append(fields, setters...), value.F("unregister", unregister.value()))...), nil
}

func registerActions(sc *scope, args arguments) (value.Encoder, error) {
	return sc.mountHandle(sc.session.Surface().MountAuthored(args.text(0), args.at(1)))
}

func registerAction(sc *scope, args arguments) (value.Encoder, error) {
	return sc.mountHandle(sc.session.Surface().MountAction(args.text(0), args.text(1), args.at(2)))
}

func registerHandlers(sc *scope, args arguments) (value.Encoder, error) {
	group, err := sc.session.Surface().RegisterHandlers(args.at(0).Get("group").Text(), args.at(0).Get("handlers").Fields())
	if err != nil {
		return nil, err
	}
	setters, free := sc.setters(group)
	group.WhenUnregistered(free)
	return value.Object(append(setters, value.F("ids", value.Strings(group.IDs)))...), nil
}

func unregisterGroup(sc *scope, args arguments) (value.Encoder, error) {
	return stringList(sc.session.Surface().UnregisterGroup(args.text(0))), nil
}

func declareHolds(sc *scope, args arguments) (value.Encoder, error) {
	return sc.releaser(value.Undefined, sc.session.Surface().DeclareHolds(args.text(0), args.at(1))), nil
}

func show(sc *scope, args arguments) (value.Encoder, error) {
	return nil, sc.session.Surface().Show(args.text(0))
}

func setVisible(sc *scope, args arguments) (value.Encoder, error) {
	return nil, sc.session.Surface().SetVisible(args.text(0), args.at(1).Truthy())
}

func focus(sc *scope, _ arguments) (value.Encoder, error) {
	return value.String(sc.session.Surface().Focus()), nil
}

func observeFocus(sc *scope, args arguments) (value.Encoder, error) {
	return nil, sc.session.Surface().ObserveFocus(args.text(0), cmp.Or(word[world.Principal](args.at(1).Get("principal")), world.Unknown))
}

func lookingAt(sc *scope, _ arguments) (value.Encoder, error) {
	if path := sc.session.Surface().LookingAt(); path != "" {
		return value.String(path), nil
	}
	return value.Null, nil
}

// followFocus returns the moves so far, and gives each later one to a function.
func followFocus(sc *scope, args arguments) (value.Encoder, error) {
	follower := args.at(0).Retain()
	sc.session.Surface().OnFocusMoves = func(lost int, gained []surface.FocusMove) {
		_, _ = sc.send(follower, value.EncoderFunc(func(w value.Writer) {
			w.Object()
			w.Key("lost").Int(lost)
			value.WriteAll(w.Key("gained"), gained)
			w.End()
		}))
	}
	return value.All(sc.session.Surface().FocusMoves()), nil
}
