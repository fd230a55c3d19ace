package drive

import "footfall/sensor/protocol"

// Claim says why the driver needs the page, so that the approval cards can keep out of its way.
type Claim string

// The claims. Approved is for a fire that has spent a person's yes, which an inert page would waste.
const (
	Released Claim = ""
	Driving  Claim = "driving"
	Approved Claim = "approved"
)

// Claimer is a hand that shares the page with a person.
type Claimer interface {
	// Claim answers once the page is ready, with whether nobody else has used it since the last one.
	Claim(claim Claim, answer func(untouched bool))
	// Person says what they are doing now.
	Person(answer func(protocol.Person))
}

func (d *Driver) claim(claim Claim, then func(untouched bool)) {
	if hand, shares := d.hand.(Claimer); shares {
		hand.Claim(claim, then)
	} else {
		then(false)
	}
}

// prepare waits for the person, takes the page, and brings the session up to date with it.
func (r *run) prepare() { r.awaitPause(r.host.Now()+patienceMs, r.takePage) }

func (r *run) takePage() {
	claim := Driving
	if r.job.Approved != nil {
		claim = Approved
	}
	r.claim(claim, func(untouched bool) {
		if !untouched {
			r.leftOpen = nil
		}
		r.live.Refresh(r.start)
	})
}
