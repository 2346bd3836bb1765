"""The names of countries and states, in lower case and without an article or full stops."""

COUNTRIES = frozenset(
    name.replace("_", " ")
    for name in """
    afghanistan albania algeria america andorra angola argentina armenia australia austria
    azerbaijan bahamas bahrain bangladesh barbados belarus belgium belize benin bhutan bolivia
    bosnia botswana brazil britain brunei bulgaria burkina_faso burma burundi cambodia cameroon
    canada cape_verde central_african_republic chad chile china colombia comoros congo costa_rica
    croatia cuba cyprus czech_republic czechia czechoslovakia denmark djibouti dominica
    dominican_republic east_timor ecuador egypt el_salvador england equatorial_guinea eritrea
    estonia eswatini ethiopia fiji finland france gabon gambia georgia germany ghana great_britain
    greece grenada guatemala guinea guyana haiti holland honduras hungary iceland india indonesia
    iran iraq ireland israel italy ivory_coast jamaica japan jordan kazakhstan kenya kiribati korea
    kosovo kuwait kyrgyzstan laos latvia lebanon lesotho liberia libya liechtenstein lithuania
    luxembourg madagascar malawi malaysia maldives mali malta marshall_islands mauritania mauritius
    mexico micronesia moldova monaco mongolia montenegro morocco mozambique myanmar namibia nauru
    nepal netherlands new_zealand nicaragua niger nigeria north_korea north_macedonia norway oman
    pakistan palau palestine panama papua_new_guinea paraguay persia peru philippines poland
    portugal prussia qatar romania russia rwanda samoa san_marino saudi_arabia scotland senegal
    serbia seychelles sierra_leone singapore slovakia slovenia solomon_islands somalia south_africa
    south_korea south_sudan soviet_union spain sri_lanka sudan suriname sweden switzerland syria
    taiwan tajikistan tanzania thailand togo tonga trinidad tunisia turkey turkmenistan tuvalu
    türkiye uae uganda uk ukraine united_arab_emirates united_kingdom united_states
    united_states_of_america uruguay us usa ussr uzbekistan vanuatu venezuela vietnam wales yemen
    yugoslavia zambia zimbabwe
    """.split()
)

STATES = frozenset(
    name.replace("_", " ")
    for name in """
    alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho
    illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota
    mississippi missouri montana nebraska nevada new_hampshire new_jersey new_mexico north_carolina
    north_dakota ohio oklahoma oregon pennsylvania rhode_island south_carolina south_dakota
    tennessee texas utah vermont virginia west_virginia wisconsin wyoming
    new_south_wales queensland south_australia tasmania western_australia
    """.split()
)
"""Those of the United States and Australia, less the ones that are also cities or countries."""
