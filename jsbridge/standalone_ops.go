package jsbridge

import (
	"footfall/core/host"
	"footfall/core/state/surface"
	"footfall/core/value"
)

// methods makes an object of Go functions that last as long as the scope.
func (sc *scope) methods(table map[string]func(args arguments) value.Encoder) value.Value {
	var fields []value.Field
	for name, method := range table {
		fields = append(fields, value.F(name, sc.export(func(_ *scope, args arguments) (value.Encoder, error) { return method(args), nil }).value()))
	}
	return value.Object(fields...)
}

// createRegistry returns the methods of a table of bindings that belongs to no session.
func createRegistry(sc *scope, _ arguments) (value.Encoder, error) {
	r := &surface.Registry{}
	return sc.methods(map[string]func(arguments) value.Encoder{
		"register": func(args arguments) value.Encoder {
			if warning := r.Register(&surface.Binding{
				Group: args.text(0), Key: args.text(1), Handler: args.at(2), Enabled: args.at(3).Truthy(), Busy: args.at(4).GivenText(),
				RegisteredAt: sc.Now(),
			}); warning != "" {
				sc.Warn(host.Prefix + warning)
			}
			return value.Undefined
		},
		"get": func(args arguments) value.Encoder {
			if b := r.Get(args.text(0)); b != nil {
				return b
			}
			return nil
		},
		"setEnabled":      func(args arguments) value.Encoder { return value.Bool(r.SetEnabled(args.text(0), args.at(1).Truthy())) },
		"setBusy":         func(args arguments) value.Encoder { return value.Bool(r.SetBusy(args.text(0), args.at(1).GivenText())) },
		"hasAny":          func(arguments) value.Encoder { return value.Bool(r.Any()) },
		"unregisterGroup": func(args arguments) value.Encoder { return stringList(r.UnregisterGroup(args.text(0))) },
		"registrations":   func(arguments) value.Encoder { return value.All(r.All()) },
	}), nil
}

// createPresence returns the methods of a counter of mounts that belongs to no session.
func createPresence(sc *scope, _ arguments) (value.Encoder, error) {
	p := &surface.Presence{}
	return sc.methods(map[string]func(arguments) value.Encoder{
		"open": func(args arguments) value.Encoder {
			return sc.releaser(value.Undefined, p.Open(args.text(0), args.at(1).GivenText()))
		},
		"setVisible": func(args arguments) value.Encoder {
			p.SetVisible(args.text(0), args.at(1).Truthy())
			return value.Undefined
		},
		"visibility": func(args arguments) value.Encoder {
			if visible, signalled := p.Signal(args.text(0)); signalled {
				return value.Bool(visible)
			}
			return nil
		},
		"isPresent":    func(args arguments) value.Encoder { return value.Bool(p.IsPresent(args.text(0))) },
		"presentNodes": func(arguments) value.Encoder { return stringList(p.PresentNodes()) },
		"instancesOf":  func(args arguments) value.Encoder { return stringList(p.InstancesOf(args.text(0))) },
		"hasInstance":  func(args arguments) value.Encoder { return value.Bool(p.HasInstance(args.text(0), args.text(1))) },
		"hasAny":       func(arguments) value.Encoder { return value.Bool(p.Any()) },
		"fingerprint":  func(arguments) value.Encoder { return value.String(p.Fingerprint()) },
	}), nil
}
