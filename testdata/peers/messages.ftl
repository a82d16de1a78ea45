# Fluent has one wording for each message. Lists, articles and what is absent are left to the program.
billing = Dear { $name }, { $count ->
        [0] no invoices are
        [one] one invoice is
       *[other] { $count } invoices are
    } overdue for { $items }. Please pay { $amount } now. See { $note }.
restaurant = { $name } is a { $eatType } in the { $area } near { $near }. It { $facts }.
food = serves { $food } food
priceRange = has a { $priceRange ->
        [cheap] cheap price range
        [moderate] moderate price range
        [high] high price range
       *[other] price range of { $priceRange }
    }
rating = has { $rating ->
        [low] a low customer rating
        [average] an average customer rating
        [high] a high customer rating
       *[other] a customer rating of { $rating }
    }
familyFriendly = is { $familyFriendly ->
        [no] not family friendly
       *[yes] family friendly
    }
