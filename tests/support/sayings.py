"""Kinds of things that families say, with what each means. Model-written and model-labelled.

A meaning is an option's value, with `+term` for answers given ahead; `!command`; `?` for asking
again; `no:term` for a refusal; `about:value`; or `-` for talk that must make no move.
"""

from voice_game.language.intent import Kind

# scene, meaning, the usual wordings, further wordings
_TABLE = [
    ("game", "pigeon", "pidgin pidgin pidgin|the bus one|don't let the pigeon drive the bus", "PIGEON!!|can we play the bird game|not airport|um the pigeon one please"),
    ("game", "airport", "not the pigeon one|the airplane one", "busy busy airport|i wanna play planes|the first one|pigeon no airport|i don't like the bus game|no more pigeon"),
    ("game", "airport+two_players", "", "airport with two players"),
    ("saved", "resume", "the one we were playing before", "keep going|yes please|the same one|let's finish it"),
    ("saved", "start_over", "", "new game|a new one|start again"),
    ("count", "one", "just me", "only me|1|me|one player"),
    ("count", "two", "both of them|three no two", "me and my sister|there are two of us|2|two kids|me and him"),
    ("count", "three", "free|one two three", "three players|um three|fwee"),
    ("count", "no:out_of_range", "i'm six|a hundred", "i'm three|7|zero|he is four years old|250"),
    ("colour", "red", "wed", "RED|i want to be red|the red one|blue no red"),
    ("colour", "blue", "boo", "bwue|can i be blue please|blue blue blue"),
    ("colour", "red", "anything but yellow", "any colour but green"),
    ("colour", "green", "", "gween|i like green because of frogs"),
    ("colour", "red+blue", "", "red and blue"),
    ("colour", "no:other_colour", "i want to be pink", "purple|rainbow please"),
    ("second colour", "no:green", "green", "i want green too"),
    ("roll", "roll", "go|me|my turn|spin|roll roll roll|come on give me a two", "woll|roll it|okay|ready|i want to roll the dice|rooooll"),
    ("spin", "spin", "", "spin|go go go|pin|spin it please|roll"),
    ("roll", "!wait", "don't roll yet", "not yet|i'm not ready|do not roll"),
    ("action", "load", "pick up some people|um i want to um load|fly no load|i don't want to fly", "woad|why can't i load|load load|not fly|fly i mean load|let's get more animals|no flying i want to load|don't fly"),
    ("action", "fly+beach", "go to the beach", "fly to the seaside|beach"),
    ("action", "load+monkey", "", "load the monkey|monkey|pick up the monkey"),
    ("action", "fly", "", "fwy|take off|load no wait fly|i don't want to load"),
    ("action", "?", "load or fly|both|yes", "fly or load|not the beach|no fly"),
    ("action", "no:city", "", "fly to the city"),
    ("action", "about:fly", "", "what does fly do"),
    ("passenger", "cat", "kitty|the one going to the beach", "tat|the last one|pig no cat|not the pig|i want the fluffy kitty|the cat not the pig|wait wait the cat"),
    ("passenger", "pig", "the first one|not him the other one", "piggy|not the cat the pig|the one who wants the forest|i don't want the cat|not the last one"),
    ("passenger", "elephant", "", "elephant|efant no elephant|how about the elephant"),
    ("passenger", "?", "the pig and the duck", "pig or cat"),
    ("passenger", "about:pig", "", "where is the pig going|where does the pig want to go"),
    ("passenger", "!others", "", "who else|somebody else"),
    ("two passengers", "pig+duck", "the pig and the duck", "piggy then ducky"),
    ("two passengers", "pig+cat", "", "both|both of them"),
    ("two passengers", "cat+no", "", "just the cat"),
    ("colour", "yellow", "", "lellow"),
    ("passenger", "!you_pick", "that one", "any|whatever"),
    ("second passenger", "done", "no more|just one", "that's all|no thanks|nobody else"),
    ("destination", "forest", "the woods", "fowest|not the beach|the beach is boring|the trees|where the pig is going"),
    ("destination", "beach", "the seaside|wherever the cat is going|not the forest it's scary", "the forest is yucky|the forest it's scary|beach beach|the beach because i like swimming|don't go to the forest|anywhere but the forest"),
    ("two destinations", "city", "town", "the first one|not the beach or the forest"),
    ("two destinations", "beach+city", "beach and then the city", "the seaside then town"),
    ("two destinations", "?", "not the forest it's scary", "i don't want the beach"),
    ("destination", "no:mountain", "", "the mountain"),
    ("way", "forward", "hot dog|forwards|away from the pigeon", "go to the hot dog store|straight on|not the bunny|hotdog"),
    ("way", "back", "go back", "backwards|the bunny|the rabbit please"),
    ("way", "!hint", "which way is closer", "which one is better|what should i do"),
    ("catch", "back", "get red", "catch red|get him|red"),
    ("catch", "forward", "", "fly away|don't catch red|be nice|leave red alone"),
    ("ticket", "ticket", "yeah|okay|sure why not", "take the ticket|yes please|i don't want to stay"),
    ("ticket", "stay", "nope|stay here|yeah no", "no ticket|i don't want to|no i want to stay|no no no|not the ticket"),
    ("ticket", "!hint", "i don't know", "dunno|i'm not sure"),
    ("ticket", "about:ticket", "", "what does the ticket do"),
    ("ticket", "!meaning+ticket", "", "what's a ticket"),
    ("switch", "blue", "switch with blue", "yes blue|swap with blue|not green switch with blue"),
    ("switch", "stay", "", "don't switch|no"),
    ("action", "!repeat", "what|say it again", "huh|can you repeat that|what did you say"),
    ("action", "!help", "help|how do you play", "what do i do|help me please"),
    ("action", "!whose_turn", "whose turn is it", "is it my turn"),
    ("action", "!score", "am i winning", "what's the score|who is winning"),
    ("way", "!needs", "what do i need", "what do i still need"),
    ("action", "!aboard", "who's on my plane", "who do i have"),
    ("way", "!where_pigeon", "where's the pigeon", "where is the bird"),
    ("roll", "!pause", "hang on|quiet|stop", "wait a minute|stop stop stop|be quiet please|pause"),
    ("roll", "!resume", "keep going", "carry on|don't stop"),
    ("after the forest", "!undo", "oops|undo", "go back|i made a mistake|i didn't say forest"),
    ("after the forest", "!undo+beach", "no i said beach", "no the beach|oops i meant the beach|he said beach"),
    ("action", "!you_pick", "you pick|do it for him", "you choose|i don't care"),
    ("roll", "!skip", "he's asleep|skip him", "she fell asleep"),
    ("roll", "!skip+blue", "", "skip blue|blue is asleep"),
    ("roll", "!bring_back", "", "he's awake|i'm back|no he's not asleep"),
    ("roll", "!last_round", "last round|we're nearly there", "okay kids one more round"),
    ("roll", "!quit", "we're done|goodbye", "bye|stop playing"),
    ("roll", "!start_over", "start over", "new game|let's start again"),
    ("roll", "!louder", "louder", "turn it up"),
    ("roll", "!quieter", "quieter", "too loud"),
    ("roll", "!slower", "slower", "slow down please"),
    ("roll", "!faster", "faster", "talk faster"),
    ("roll", "!less_talking", "less talking", "you talk too much"),
    ("roll", "!needs_grown_up", "i need to go potty|i feel sick|i'm scared", "my tummy hurts"),
    ("roll", "!upset", "that's not fair|i never win", "i hate this game"),
    ("roll", "!bored", "i'm bored", "this is taking too long"),
    ("roll", "-", "stop kicking your sister", "can we go to grandma's house|give me that back|bye bye cow it is|is this the last round|are we done"),
    ("roll", "!nearly_there", "are we there yet", "how much further"),
    ("colour", "-", "look a red truck", "my shoes are blue and dirty"),
    ("count", "-", "in two hundred feet turn left", "we leave in three days"),
    ("passenger", "-", "", "look a horse|grandma has a cat at her house|um"),
]  # fmt: skip


def _rows(column):
    return [(row[0], said, row[1]) for row in _TABLE for said in row[column].split("|") if said]


USUAL, FURTHER = _rows(2), _rows(3)


def gloss(meaning):
    """A meaning in the table's notation."""
    ahead = "".join(f"+{term}" for term in meaning.terms)
    match meaning.kind:
        case Kind.ANSWER:
            return meaning.option.value + ahead
        case Kind.COMMAND:
            return f"!{meaning.topic or meaning.command}{ahead}"
        case Kind.REFUSED:
            return f"no:{meaning.terms[0]}"
        case Kind.ABOUT:
            return f"about:{meaning.option.value}"
        case Kind.AMONG | Kind.MISS:
            return "?"
    return "-"
