# The words of street addresses.

# After the name, as in `12 Oak Street`.
street_english: >-
  wynd brae croft gate end chase mead fields bank mount approach causeway path bypass turnpike freeway trace run
  street st avenue ave road rd drive dr lane ln boulevard blvd way court ct place pl terrace square sq circle cir parkway
  pkwy highway hwy close crescent cres gardens trail plaza row alley loop mews grove walk hill rise parade green park quay
  wharf view heights ridge pike crossing broadway esplanade embankment circuit cove yard vale meadow meadows marg nagar
# These make an address even in lower case.
street_sure: >-
  street avenue road lane boulevard crescent terrace ave rd st blvd grove gardens mews

# Before the name, with the number last, as in `Calle Mayor 12`.
street_first: >-
  calle c cl cll avenida avda av ave avinguda carrer carrera cra kr paseo passeig pº plaza plaça pza camino carretera ctra
  ronda travesía rambla glorieta pasaje callejón calzada calz bulevar boulevard blvd jirón jr diagonal transversal privada
  prolongación circuito cerrada gran_vía rua r travessa alameda praça largo estrada rodovia via viale piazza piazzale corso
  vicolo strada lungomare rue avenue chemin chaussée route quai ul ulica ulicy al aleja aleje plac osiedle náměstí bulevardul
  calea jalan jl ул улица улице проспект пр переулок пер бульвар вул
  vico contrada località borgo piazzetta salita traversa calle_de beco calçada praceta trav tv rod pça
  p.zza p.za p.le c.so v.le l.go
street_first_sure: >-
  calle avenida avda rua viale piazza vicolo vico travessa praça piazzale rambla travesía glorieta carrer av

# Before the name, with the number first, as in `12 rue de la Paix`.
street_french: >-
  venelle traverse villa
  rue avenue av boulevard bd bld blvd place allée allées chemin impasse quai route cours passage square faubourg
  résidence cité esplanade promenade montée ruelle rang via calle avenida camino
  lieu-dit lotissement hameau clos sentier

# At the end of the name, as in `Hauptstraße 5`.
street_endings: >-
  gürtel gurtel lände lande kai stiege siedlung winkel anlage
  straße strasse str weg allee platz gasse damm ufer chaussee ring steig pfad markt graben promenade kamp twiete straat laan
  gracht plein kade singel dijk dreef steeg gatan vagen grand torget gade vej veien vegen gata katu kuja utca korut caddesi
  cad sokak sokagi bulvari
  bleiche zeile stieg wall pforte

# After `Am`, `An der` and the like.
street_german: >-
  markt hang berg bach park wald see bahnhof hafen kirche mühle anger feld felde grund winkel linden eichen brunnen hof
  garten gärten wiese wiesen heide höhe tor wall deich kanal ufer stadtpark sportplatz weinberg rathaus schloss alster aue tal
  weiher teich graben damm ring holz busch kamp acker weide stein turm platz weg born bruch rain steg höfen birken
  buchen tannen erlen
street_box: box postfach postbus apartado postale postal

# After the number, where nothing else says that it is a street, as in `Corrientes 1234, piso 5`.
street_flats: piso depto dpto departamento apto colonia col

street_cues: >-
  address live lives living resides moved_to deliver_to wohne wohnt wohnen wohnhaft adresse anschrift lieferadresse vivo
  vive vivimos dirección domicilio habite domicilié domiciliée indirizzo abito endereço moro adres woon
  morada mora abita residente residenza domiciliado

before_streets: >-
  die der das den dem in an zur nach von bitte neu neue meine unsere adresse anschrift lieferadresse rechnungsadresse
  lieferung dirección address ich wir to at the es de het
  wohnung objekt haus

# With one of these, it is something else that has a number.
not_streets: >-
  order invoice ticket room gate terminal page step version chapter section item seat flight platform windows iphone
  android google onedrive usb hard flash disk test arbeitsplatz parkplatz sitzplatz stellplatz speicherplatz supermarkt
  bestellung rechnung raum zimmer seite pedido factura commande facture string spring during monitoring engineering
  manufacturing catering filtering ordering rendering offering clustering sharing scoring hiring minute minutes mile miles
  hour hours day days km lane-km slack teams zoom paypal whatsapp email outlook api port dhl ups fedex
  garaje aparcamiento parking plazo mail sms pec posta fax formazione prazo
  plan tier level phase sprint week table figure gleis halle etage kasse filiale stufe woche tarif sala planta puerta
  salle étage
  abteilung department service

# These stay in a street's pseudonym, with the words above.
street_parts: suite ste apt apartment unit floor flat piso planta depto apto étage stock etage wohnung izq izquierda dcha derecha col colonia int interior andar oficina bis del las los des der den della

# These are everyday words too. In lower case or capitals, they open a street only after a preposition.
street_first_placed: via corso largo plaza paseo camino carrera ronda pasaje estrada alameda beco strada

# With one of these in its sentence, a name with a number may be a street.
street_near: >-
  address live lives living moved moving deliver delivered delivery send sent ship post forward property flat home
  tenant collect wohne wohnt wohnen wohnhaft adresse anschrift lieferadresse liefern lieferung schicken senden zieht
  umgezogen umzug vivo vive vivimos dirección domicilio entrega entregar enviar envío envía envíen manda mandar
  mándalo mudé mudó recoger habite domicilié domiciliée livrer livraison envoyer envoyez déménagé emménagé indirizzo
  endereço
  unit suite apt apartment wohnung piso appartement

# And these stand right before one.
street_prepositions: >-
  at to of is in an nach ist jetzt en a es au est habite
