"""What the server puts up with."""

MESSAGE_BYTES = 2048
MESSAGES_A_SECOND = 20
"""From one connection, and twice as many in a burst."""
REQUESTS_A_SECOND = 100
"""From one address, and twice as many in a burst."""
CONNECTIONS = 150
CONNECTIONS_A_GUEST = 3
GUESTS = 30
TO_SAY_HELLO_S = 15
FREE_WRONG_CODES = 3
LONGEST_PENALTY_S = 30
SILENCE_S = 10
"""A page answers a ping every two seconds."""
GRACE_S = 15
"""A phone that reloads or changes networks is not missed for this long."""
SEAT_KEPT_S = 120
"""Then another phone may take it, in case a battery has died."""
AN_EVENING_S = 12 * 3600
"""A phone that was last seen before that is not missed."""
REMEMBERED_S = 7 * 24 * 3600
"""For this long, a page comes back without the number."""
LONGEST_ANSWER = 200
OLDEST_TAP_S = 0.5
"""How far a phone may date its ring back."""
RATES = range(8_000, 192_001)
SOUND_BYTES = 400_000
"""Of one packet from the speaker: a second at the highest rate."""
DICTATION_S = 12
