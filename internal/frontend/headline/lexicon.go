package headline

import (
	"github.com/widl-lang/widl/internal/text/english"
)

// This file lists the English words that matter to a headline.

var (
	otherPlurals = english.SetOf("people police men women children media")

	negations = english.SetOf("not never no n't")
	// settings start phrases that suit any clause, so that no verb needs them.
	settings = english.SetOf("in at near after during amid amidst despite following")
	// compelling verbs say little without the infinitive after their object.
	compelling = english.SetOf("urge urges urged ask asks asked force forces forced order orders ordered allow allows allowed call calls " +
		"called cause causes caused require requires required want wants wanted told said")
	// measures say little without their "of".
	measures = english.SetOf("number series group part pair couple lot total majority rest kind type sort amount piece member age end " +
		"ten hundred thousand million billion dozen score percent half third quarter use result level case one some many most all")
	// qualifiers change who is meant.
	qualifiers = english.SetOf("former ex vice deputy acting alleged suspected possible fake false no few non anti")
	titles     = english.SetOf("president minister secretary senator governor mayor chancellor premier king queen prince princess pope " +
		"judge justice general chief chairman director leader spokesman spokeswoman spokesperson ambassador representative " +
		"congressman candidate nominee founder ceo actor actress singer author writer journalist coach player driver " +
		"champion star manufacturer maker giant company firm mp")
	endings    = english.SetOf("n i an ian ese s")
	honorifics = english.SetOf("mr mr. mrs mrs. ms ms. dr dr. sir")

	days   = english.SetOf("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight overnight recently")
	months = english.SetOf("january february march april may june july august september october november december " +
		"jan. feb. aug. sept. oct. nov. dec.")
	periods    = english.SetOf("week weekend month year night morning afternoon evening")
	clockWords = english.SetOf("a.m. p.m. am pm utc gmt est edt pst pdt bst cet aest")
	timeLeads  = english.SetOf("on in at of since early earlier late later last this next past around about the")
)

// isTimeUnit knows more than periods do, since "the last day" is no date.
func isTimeUnit(lower string) bool { return periods[lower] || lower == "day" || lower == "hour" }
