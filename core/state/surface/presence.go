package surface

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
)

// Presence counts open mounts and keeps the app's visibility signals. The zero Presence is empty.
type Presence struct {
	// mounts counts the mounts of each node that have no instance. Those nodes are "present".
	mounts    ordered.Map[string, int]
	cards     map[string]*ordered.Map[string, int]
	signals   map[string]signal
	structure *structure
}

type signal struct {
	visible bool
	// byCard marks a signal that came with a card's mount, and goes with the node's last mount of either kind.
	byCard bool
}

// Open counts one mount of a node, or of one card of it. Its release can be called more than once.
func (p *Presence) Open(node string, instance *string) (release func()) {
	p.count(node, instance, +1)
	open := true
	return func() {
		if !open {
			return
		}
		open = false
		p.count(node, instance, -1)
		if !p.IsPresent(node) && (instance == nil || p.signals[node].byCard && p.cards[node] == nil) {
			delete(p.signals, node)
			p.structure.set(signalPart, node, "")
		}
	}
}

func (p *Presence) count(node string, instance *string, by int) {
	if instance == nil {
		add(&p.mounts, node, by)
		p.structure.set(presencePart, node, presentIf(p.IsPresent(node)))
		return
	}
	if p.cards == nil {
		p.cards = map[string]*ordered.Map[string, int]{}
	}
	if p.cards[node] == nil {
		p.cards[node] = &ordered.Map[string, int]{}
	}
	add(p.cards[node], *instance, by)
	if p.cards[node].Len() == 0 {
		delete(p.cards, node)
	}
}

func add(counts *ordered.Map[string, int], key string, by int) {
	if count := counts.Get(key) + by; count == 0 {
		counts.Delete(key)
	} else {
		counts.Set(key, count)
	}
}

// IsPresent reports whether a node has a mount without an instance.
func (p *Presence) IsPresent(node string) bool { return p.mounts.Has(node) }

// PresentNodes lists the present nodes in mount order.
func (p *Presence) PresentNodes() []string { return p.mounts.Keys() }

// InstancesOf lists a node's mounted cards in mount order.
func (p *Presence) InstancesOf(node string) []string {
	if p.cards[node] == nil {
		return []string{}
	}
	return p.cards[node].Keys()
}

// HasInstance reports whether a card is mounted.
func (p *Presence) HasInstance(node, instance string) bool {
	return p.cards[node] != nil && p.cards[node].Has(instance)
}

// Any reports whether a mount of either kind is open.
func (p *Presence) Any() bool { return p.mounts.Len() > 0 || len(p.cards) > 0 }

// SetVisible sets a node's signal.
func (p *Presence) SetVisible(node string, visible bool) { p.signal(node, signal{visible: visible}) }

func (p *Presence) signal(node string, s signal) {
	if p.signals == nil {
		p.signals = map[string]signal{}
	}
	p.signals[node] = s
	p.structure.set(signalPart, node, strconv.FormatBool(s.visible))
}

// Signal returns a node's signal, if it has one.
func (p *Presence) Signal(node string) (visible, signalled bool) {
	s, signalled := p.signals[node]
	return s.visible, signalled
}

// Fingerprint lists the present nodes and the signals, each sorted.
func (p *Presence) Fingerprint() string {
	var signals []string
	for node, s := range p.signals {
		if s.visible {
			signals = append(signals, node+"=1")
		} else {
			signals = append(signals, node+"=0")
		}
	}
	present := p.PresentNodes()
	slices.SortFunc(present, text.Compare)
	slices.SortFunc(signals, text.Compare)
	return strings.Join(present, "|") + "::" + strings.Join(signals, "|")
}
