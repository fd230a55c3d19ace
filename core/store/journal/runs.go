package journal

import "slices"

// runs is a set of numbers as the start and the end of each unbroken run, in rising order. The end is not in the run.
type runs []int

// flip adds a number that is not in the set, or removes one that is.
func (r *runs) flip(n int) {
	for _, edge := range [...]int{n, n + 1} {
		if at, found := slices.BinarySearch(*r, edge); found {
			*r = slices.Delete(*r, at, at+1)
		} else {
			*r = slices.Insert(*r, at, edge)
		}
	}
}

func (r runs) all() (numbers []int) {
	for i := 0; i < len(r); i += 2 {
		for n := r[i]; n < r[i+1]; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// No store has room for more pages than this, so a head that lists more is corrupt.
const mostPages = 1 << 18

func (r runs) sound() bool {
	count := 0
	for i, edge := range r {
		if edge < 0 || i > 0 && edge <= r[i-1] {
			return false
		}
		if i%2 == 1 {
			count += edge - r[i-1]
		}
	}
	return len(r)%2 == 0 && count <= mostPages
}
