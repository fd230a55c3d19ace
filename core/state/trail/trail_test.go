package trail

import (
	"strconv"
	"strings"
	"testing"
)

func TestOnlyTheLatestTrailsAreKept(t *testing.T) {
	var b Book
	for i := range mostTrails + 1 {
		b.AddStep(strconv.Itoa(i), "Clicked")
	}
	if b.Of("0").Steps != nil || len(b.Of("1").Steps) != 1 || b.trails.Len() != mostTrails {
		t.Errorf("%d are kept, and the oldest has %v", b.trails.Len(), b.Of("0").Steps)
	}
}

func TestATrailKeepsItsFirstAndLatestEntriesAndCountsTheRest(t *testing.T) {
	var b Book
	for i := range 100 {
		b.AddStep("fire", strconv.Itoa(i))
		b.AddAnswer("fire", Answer{Timestamp: float64(i), Text: strings.Repeat("x", 2*LongestAnswer)})
	}
	steps, answers := b.Of("fire").Steps, b.Of("fire").Answers
	if len(steps) != mostSteps || steps[0] != "0" || steps[mostSteps-1] != "99" || b.Of("fire").StepsLeftOut != 100-mostSteps {
		t.Errorf("got the steps %v", steps)
	}
	if len(answers) != mostAnswers || answers[0].Timestamp != 0 || answers[mostAnswers-1].Timestamp != 99 || b.Of("fire").AnswersLeftOut != 100-mostAnswers {
		t.Errorf("got %d answers", len(answers))
	}
	if length := len([]rune(answers[0].Text)); length > LongestAnswer+1 {
		t.Errorf("an answer has %d characters", length)
	}
}
