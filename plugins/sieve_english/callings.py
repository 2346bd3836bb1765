"""Occupations by walk of life, and nationalities: what can make two descriptions contradict."""

from sieve_english.lexicon import DEMONYMS, words

_WALKS = {
    "sport": """athlete player footballer striker midfielder defender goalkeeper goalie winger
        quarterback receiver linebacker cornerback tackle pitcher catcher outfielder shortstop
        batsman bowler cricketer golfer boxer wrestler swimmer sprinter runner cyclist skier skater
        gymnast jockey climber mountaineer coach referee umpire olympian heavyweight""",
    "medicine": """physician surgeon neurosurgeon dentist nurse midwife pharmacist paediatrician
        pediatrician cardiologist oncologist psychiatrist therapist paramedic vet veterinarian
        doctor anaesthetist radiologist dermatologist optician""",
    "politics": """politician senator congressman congresswoman governor mayor mp lawmaker
        councillor councilman councilwoman minister ambassador diplomat legislator premier""",
    "law": "lawyer attorney solicitor barrister prosecutor judge magistrate",
    "police": "detective sheriff policeman policewoman constable trooper firefighter",
    "stage": """actor actress comedian singer rapper musician guitarist drummer pianist violinist
        cellist composer songwriter dancer filmmaker soprano tenor entertainer""",
    "art": "painter sculptor photographer illustrator cartoonist architect designer",
    "letters": """novelist poet playwright journalist reporter correspondent columnist broadcaster
        anchor""",
    "learning": """scientist physicist chemist biologist astronomer geologist mathematician
        economist historian linguist philosopher archaeologist botanist researcher professor
        lecturer teacher schoolteacher librarian engineer programmer""",
    "religion": "priest pastor vicar bishop archbishop rabbi imam monk nun preacher",
    "arms": "soldier sergeant colonel admiral lieutenant corporal marine",
    "business": """banker accountant investor entrepreneur businessman businesswoman trader broker
        ceo executive""",
    "school": "student pupil schoolboy schoolgirl",
    "building": "plumber electrician carpenter builder bricklayer roofer mechanic welder miner",
    "food": "chef baker butcher waiter waitress bartender grocer brewer",
    "land": "farmer rancher fisherman shepherd gardener",
    "transport": "pilot astronaut sailor trucker",
}
WALK_OF = {calling: walk for walk, callings in _WALKS.items() for calling in callings.split()}
NATIONALITIES = frozenset(DEMONYMS) - words("european english scottish welsh") | words(
    "australian indian russian nigerian kenyan austrian korean cuban colombian jamaican"
)
OFFICES = words(
    """president attorney general secretary minister governor mayor officer manager director chief
    chairman chairwoman spokesman spokeswoman host man woman boy girl mother father mom teen driver
    gunman suspect democrat republican briton"""
)
"""Words that end a capitalised description, and seldom a name."""
BODIES = words(
    """academy administration agency airport army assembly association authority avenue bank board
    bureau cabinet center centre church city clinic club college commission committee company
    congress corporation council county court department embassy federation force foundation
    government group hall hospital hotel house institute league library ministry museum navy office
    park parliament party police republic river road school senate service society square state
    station street team union university"""
)
"""Words for what many places have one of."""
