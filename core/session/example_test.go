package session_test

import (
	"fmt"
	"log"

	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// A Go program declares a cart, wires one control that works and one that is dead, and fires both as an agent.
func Example() {
	g, err := graph.Build("shop", graph.Definition{Pages: []graph.NodeDef{{
		Name: "cart",
		Actions: []graph.ActionDef{
			{Name: "add", Does: "Add a book", Writes: []string{"items"}, Verify: filter.Where("items", filter.Gt, value.Int(0))},
			{
				Name: "pay", Does: "Pay for the cart", When: filter.Where("items", filter.Gt, value.Int(0)),
				VerifyFunc: func(state value.Value) bool { return state.Get("paid").IsTrue() },
			},
		},
	}}})
	if err != nil {
		log.Fatal(err)
	}

	h := &host.Manual{}
	s, err := session.New(g, h, session.Options{State: value.Object(value.F("items", value.Int(0)))})
	if err != nil {
		log.Fatal(err)
	}

	add := value.Func(func(value.Value) (value.Value, error) {
		s.UpdateState(value.Object(value.F("items", value.Int(1))), session.UpdateOptions{})
		return value.Undefined, nil
	})
	dead := value.Func(func(value.Value) (value.Value, error) { return value.Undefined, nil })
	if _, err := s.Surface().RegisterHandlers("app", []value.Field{value.F("cart.add", add), value.F("cart.pay", dead)}); err != nil {
		log.Fatal(err)
	}

	for _, action := range []string{"cart.pay", "cart.add", "cart.pay"} {
		result := s.Fire(action, session.FireOptions{Request: gate.Request{Source: world.Agent}})
		if result.Refusal != nil {
			fmt.Println(action, "was not let through:", result.Refusal.Reason)
			continue
		}
		s.WhenSettled(result.Transition, func(settled *world.Settlement) {
			fmt.Println(action, "was", settled.EffectStatus, "and is", settled.Transition.Outcome)
		})
		h.Drain() // Handlers run only now, after Fire has returned.
	}

	// Output:
	// cart.pay was not let through: GUARD_FAILED
	// cart.add was performed and is committed
	// cart.pay was refused and is rolled-back
}
