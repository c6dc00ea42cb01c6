# Capitalised words that are nobody's name, written without accents. `_` joins the words of a phrase. zxcvbn's English
# lists hold many more.

places: >-
  africa america europe asia oceania antarctica afghanistan albania algeria andorra angola argentina armenia australia
  austria azerbaijan bahamas bahrain bangladesh barbados belarus belgium belize benin bhutan bolivia bosnia botswana brazil
  bulgaria cambodia cameroon canada chad chile china colombia congo croatia cuba cyprus czechia denmark ecuador egypt england
  estonia ethiopia fiji finland france georgia germany ghana greece guatemala haiti honduras hungary iceland india indonesia
  iran iraq ireland israel italy jamaica japan jordan kazakhstan kenya korea kosovo kuwait laos latvia lebanon libya
  lithuania luxembourg madagascar malaysia mali malta mauritius mexico moldova monaco mongolia montenegro morocco mozambique
  myanmar namibia nepal netherlands holland nicaragua nigeria norway oman pakistan panama paraguay peru philippines poland
  portugal qatar romania russia rwanda scotland senegal serbia singapore slovakia slovenia somalia spain sudan sweden
  switzerland syria taiwan tanzania thailand tunisia turkey uganda ukraine uruguay uzbekistan venezuela vietnam wales yemen
  zambia zimbabwe britain deutschland osterreich schweiz frankreich spanien italien polen niederlande belgien danemark
  schweden norwegen finnland griechenland turkei ungarn tschechien kroatien irland russland brasilien indien kanada mexiko
  europa asien amerika afrika espana alemania francia italia inglaterra suiza belgica marruecos brasil japon rusia grecia
  suecia noruega polonia irlanda holanda allemagne espagne italie angleterre suisse belgique maroc algerie tunisie chine inde
  bresil mexique pologne grece suede norvege autriche ecosse irlande asie afrique amerique germania spagna svizzera alemanha
  espanha franca nederland duitsland polska
  alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho illinois indiana iowa kansas
  kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada ohio
  oklahoma oregon pennsylvania tennessee texas utah vermont virginia washington wisconsin wyoming dakota carolina ontario
  quebec alberta manitoba saskatchewan queensland tasmania victoria yorkshire kent essex surrey sussex devon cornwall norfolk
  albany albuquerque anaheim anchorage arlington aspen atlanta aurora austin baltimore berkeley boise boston boulder brooklyn
  bronx buffalo burlington charleston charlotte chicago cincinnati cleveland columbia columbus cupertino dallas dayton denver
  detroit durham eugene fresno hartford hollywood honolulu houston indianapolis irvine jacksonville lexington lincoln
  louisville madison manhattan memphis miami milwaukee minneapolis nashville newark oakland omaha orlando pasadena
  philadelphia phoenix pittsburgh portland princeton providence queens raleigh reno richmond rochester sacramento salem
  savannah scottsdale seattle spokane springfield stanford syracuse tacoma tampa tucson tulsa vegas wichita calgary edmonton
  halifax mississauga montreal ottawa regina toronto vancouver winnipeg adelaide auckland brisbane cairns canberra
  christchurch darwin hobart melbourne perth sydney wellington aberdeen bath bedford belfast birmingham blackpool bolton
  bournemouth bradford brighton bristol cambridge camden canterbury cardiff carlisle chelsea chester cork coventry croydon
  derby dover dublin dundee edinburgh exeter galway gatwick glasgow gloucester greenwich hamilton harrogate heathrow hull
  inverness ipswich kensington kingston lancaster leeds leicester limerick liverpool london luton manchester newcastle
  newport northampton norwich nottingham oxford paddington plymouth portsmouth preston reading sheffield shoreditch slough
  southampton stansted sunderland swansea swindon watford waterloo wembley westminster winchester windsor worcester york euston
  aachen augsburg bamberg basel bayern bavaria bayreuth berlin bern bielefeld bochum bodensee bonn brandenburg braunschweig
  bremen bremerhaven chemnitz cologne cottbus darmstadt dortmund dresden duisburg dusseldorf erfurt erlangen essen flensburg
  frankfurt freiburg fulda furth gelsenkirchen genf gießen gottingen graz hagen halle hamburg hamm hannover hanover
  heidelberg heilbronn hessen hildesheim ingolstadt innsbruck jena kaiserslautern karlsruhe kassel kiel klagenfurt koblenz
  koln konstanz krefeld kreuzberg leipzig leverkusen linz lubeck ludwigshafen luneburg luzern magdeburg mainz mannheim marburg
  monchengladbach munchen munich munster neukolln neuss niedersachsen nordrhein westfalen nuremberg nurnberg oberhausen
  offenbach oldenburg osnabruck ostsee nordsee paderborn passau pforzheim potsdam regensburg reutlingen rhein rosenheim rostock
  rugen saarbrucken saarland sachsen salzburg schwarzwald schwerin siegen solingen stuttgart sylt thuringen tirol trier
  tubingen ulm vienna weimar wien wiesbaden winterthur wolfsburg wuppertal wurttemberg baden wurzburg zurich zwickau allgau
  ronda providencia condes miraflores chamberi albacete alicante almeria andalucia aragon asturias atocha avila badajoz barajas barcelona bilbao burgos caceres cadiz
  canarias cantabria cartagena castellon castilla cataluna cordoba coruna cuenca donostia extremadura galicia getafe gijon
  girona granada guadalajara huelva huesca ibiza jaen jerez lanzarote leon lleida logrono lugo madrid malaga mallorca marbella
  menorca merida murcia navarra ourense oviedo palencia palma pamplona pontevedra sabadell salamanca santander segovia sevilla
  seville soria tarragona tenerife teruel toledo valencia valladolid vigo vitoria zamora zaragoza acapulco aguascalientes
  antofagasta arequipa asuncion bariloche barranquilla bogota bucaramanga cali cancun caracas chiapas chihuahua cochabamba
  coyoacan cuernavaca cusco guanajuato guayaquil habana havana hermosillo jalisco lima managua maracaibo medellin mendoza
  monterrey montevideo morelia oaxaca patagonia polanco puebla queretaro quito rosario santiago sonora tegucigalpa tijuana
  toluca trujillo tucuman valparaiso veracruz yucatan zacatecas zapopan
  aix ajaccio alsace amiens angers annecy antibes aquitaine arles avignon bastia bayonne besancon biarritz bordeaux bourges
  bourgogne brest bretagne caen calais cannes chambery chamonix clermont ferrand colmar corse creteil dijon dunkerque
  grenoble laval lille limoges loire lorient lorraine lyon marseille metz montmartre montparnasse montpellier montreuil
  mulhouse nancy nanterre nantes nice nimes normandie occitanie orleans orly paris pau perpignan poitiers provence quimper
  reims rennes rhone roissy roubaix rouen savoie seine strasbourg toulon toulouse tours troyes valence vannes versailles
  villeurbanne anvers bruges bruxelles brussels brussel charleroi gand geneve geneva lausanne liege lugano namur neuchatel
  londres bari bergamo bologna brescia cagliari catania como firenze florence florenz genoa genova lombardia mailand milan
  milano modena naples napoli padova palermo parma perugia pisa rimini rom roma rome sardegna sicilia sicily siena torino
  toscana trento trieste turin tuscany venedig venezia venice venise verona algarve aveiro belem braga brasilia campinas
  coimbra curitiba faro florianopolis fortaleza lisboa lisbon lisbonne lissabon madeira manaus porto oporto recife salvador
  amsterdam antwerp antwerpen arnhem breda delft eindhoven gent ghent groningen haarlem leiden leuven maastricht nijmegen
  rotterdam schiphol tilburg utrecht aarhus bergen copenhagen copenhague kopenhagen espoo gothenburg goteborg helsinki malmo
  oslo reykjavik stockholm tampere trondheim uppsala athens athen atenas belgrade bratislava brno bucharest budapest cluj
  dubrovnik gdansk katowice kiev krakow kyiv ljubljana lodz lviv minsk moscow moskau odessa poznan prag praga prague praha
  riga sarajevo sofia split tallinn thessaloniki varsovie viena vienne vilnius warsaw warschau warszawa wroclaw zagreb ankara
  antalya istanbul izmir amman baghdad beirut doha dubai haifa jeddah jerusalem muscat riyadh tehran abidjan abuja accra
  alexandria alger algiers bamako cairo casablanca dakar douala durban harare johannesburg kampala kigali kinshasa lagos
  luanda lusaka marrakech mombasa nairobi oran pretoria rabat tanger tunis ahmedabad bangalore bengaluru chennai colombo delhi
  dhaka goa gurgaon hyderabad islamabad jaipur karachi kathmandu kerala kochi kolkata lahore mumbai noida pune bali bangkok
  beijing busan cebu chengdu chongqing fukuoka guangzhou hangzhou hanoi haneda hiroshima hokkaido incheon jakarta kobe kyoto
  macau manila nagoya nanjing narita okinawa osaka pekin peking phuket saigon sapporo sendai seoul shanghai shenzhen shibuya
  shinjuku suzhou taipei tianjin tokio tokyo wuhan xiamen yokohama москва москве москву москвы россия россии петербург
  new_york new_jersey new_orleans new_delhi new_zealand new_england new_mexico new_hampshire new_haven nueva_york nuevo_leon
  los_angeles las_vegas las_palmas el_paso el_salvador la_paz la_plata la_rochelle la_defense le_havre le_mans den_haag
  buenos_aires hong_kong kuala_lumpur tel_aviv abu_dhabi addis_ababa cape_town costa_rica costa_brava puerto_rico sri_lanka
  rio_de_janeiro belo_horizonte porto_alegre mar_del_plata vina_del_mar palo_alto ann_arbor baton_rouge salt_lake des_moines
  milton_keynes chi_minh ho_chi da_nang chiang_mai north_carolina south_carolina north_dakota south_dakota west_virginia
  nova_scotia british_columbia rhode_island beverly_hills long_island king's_cross canary_wharf notting_hill covent_garden
  charles_de_gaulle santiago_de_compostela santiago_de_chile alcala_de_henares gran_canaria sierra_nevada sierra_leone
  burkina_faso prenzlauer_berg garmisch_partenkirchen alice_springs jackson_hole times_square silicon_valley
  guernsey jersey shetland orkney anglesey dorset suffolk cumbria stirling wrexham bangor derry sligo kilkenny waterford
  middlesbrough huddersfield wakefield doncaster rotherham wigan stockport shrewsbury telford wolverhampton peterborough
  colchester chelmsford cheltenham truro guildford maidstone felixstowe akron duluth saskatoon moncton geelong dunedin
  tauranga bottrop celle coburg dessau detmold emden gera giessen gorlitz goslar greifswald gutersloh hameln hanau husum
  kempten landshut minden stralsund wismar villach bregenz karnten steiermark chur aarau agen albi ales anglet angouleme
  arras aubagne auxerre beauvais belfort beziers blois boulogne brive cahors carcassonne cergy chartres cherbourg cholet
  compiegne dax dieppe epinal evreux evry macon massy meaux melun montauban narbonne nevers niort perigueux roanne rodez
  rungis sete tarbes tourcoing valenciennes vichy mons fribourg sion gatineau sherbrooke vendee guadeloupe martinique
  guyane alcorcon algeciras aranjuez aviles badalona benidorm ceuta elche ferrol figueres fuenlabrada fuerteventura
  gandia irun leganes lorca mataro melilla mostoles ponferrada reus terrassa torrejon baleares euskadi mazatlan saltillo
  manizales temuco salta neuquen almada amadora barcelos beja braganca cascais covilha evora funchal guarda leiria
  loures matosinhos oeiras portimao santarem setubal sines sintra viseu alentejo acores minho aracaju bauru blumenau
  caruaru congonhas cuiaba goiania guarulhos itajai joinville jundiai londrina macapa maceio maringa niteroi olinda
  osasco palmas pelotas petrolina petropolis piracicaba ribeirao_preto sorocaba teresina uberaba uberlandia joao_pessoa
  juiz_de_fora campo_grande minas_gerais bahia ceara goias maranhao parana paraiba pernambuco piaui sergipe amazonas
  maputo agrigento alessandria ancona aosta arezzo ascoli asti avellino belluno benevento biella bolzano brindisi
  caltanissetta campobasso caserta catanzaro cesena chieti civitavecchia cosenza cremona crotone cuneo fano ferrara
  fiumicino foggia forli frosinone gorizia grosseto imola imperia ischia ivrea latina lecce lecco linate livorno lodi
  lucca macerata malpensa mantova matera messina mestre monza novara nuoro olbia oristano pavia pesaro pescara piacenza
  pistoia pordenone potenza prato ragusa ravenna reggio reggio_emilia reggio_calabria la_spezia rieti rovigo salerno
  sanremo sassari savona siracusa sondrio taranto teramo terni trapani treviso udine urbino varese vercelli vicenza
  viterbo abruzzo basilicata calabria campania emilia_romagna friuli lazio liguria marche molise piemonte puglia
  trentino umbria veneto
  kettering ely sault_ste_marie ubeda getxo

products: >-
  aadhaar opus sonnet haiku llama mistral podman mailgun acer acme acrobat contoso forbes gartner globex initech lucidchart mckinsey adidas adobe adyen airbnb airbus airflow airtable akamai alexa alibaba aliexpress alipay allianz amazon
  amex android angular ansible anthropic apache apple aramex ariba arduino asana asics asus athena atlassian audi auth0
  autodesk avast aviva avis axa azure babel baidu balenciaga bankia bankinter barclays basecamp bayer bentley bing bitbucket
  bitwarden bizum blackberry blender bloomberg bluetooth boeing bosch bose bouygues braun brother bugatti burberry cabify
  cadillac calendly canon canva capgemini carrefour cartier casio cassandra catalina celery chanel chase chevrolet chrome
  chromebook chronopost chrysler cisco citi citibank citrix citroen claro claude cloudflare cognito colissimo comcast
  commerzbank concur confluence continental copilot coppel corolla correos cortana costco coupa coursera crowdstrike cursor
  dacia daimler danone darty dassault databricks datadog datev debian decathlon deliveroo dell deloitte delta dior discord
  disney django docker doctolib docusign dodge dolby dropbox drupal duo duolingo dynamics dyson ebay eclipse edeka edge
  elasticsearch electrolux elster emirates endesa engie epson ericsson etihad etsy eurostar eurowings evernote excel expedia
  expensify facebook falabella fedex fedora fendi ferrari fiat fidelity figma firebase firefox fitbit fiverr flask flixbus
  flutter fnac ford fortinet freshdesk fujifilm fujitsu galaxy garmin gemini gillette gimp glovo gmail godaddy golang google
  gradle grafana grammarly gucci gusto haier halifax haribo harley heineken helm henkel hermes heroku hertz hetzner hilton
  hisense hitachi honda honeywell hootsuite hotmail huawei hubspot hulu hyatt hyundai iberdrola iberia ibis ikea illustrator
  inditex infosys instagram intel intercom intune intuit jabra jaguar jamf java jeep jenkins jira jupyter kafka kaggle
  karcher kaspersky kaufland kawasaki kayak keurig keynote kia kibana kindle klarna kodak kotlin kraken kroger kubernetes
  kyocera lacoste lambda lamborghini laravel leclerc lego leica lenovo levi's lexmark lexus lidl linear linux lloyds logitech
  looker loom lufthansa lyft mac macbook magento mailchimp makita mango mapfre marketo marriott maserati mastercard matlab
  maven mazda mcafee mcdonald's mercadona mercedes benz merck meraki messenger meta metabase michelin microsoft miele miro
  mitsubishi monzo moodle motorola moulinex movistar mozilla nagios naturgy nespresso nestle netflix netgear netlify netsuite
  nginx nike nikon nintendo nissan nivea nokia norton notion novartis novotel nubank nvidia odoo office okta olympus omega
  opel opera oracle orange osram outlook oxxo panasonic pandas pandora payback paypal peloton pepsi perl personio peugeot
  pfizer philips photoshop pinterest pipedrive pixel playstation porsche postbank postgres postman prada prime prometheus puma
  python qantas qlik qonto qualcomm qualtrics rabobank rails rakuten rappi react reddit redis redshift reebok renault renfe
  repsol revolut rewe ricoh ring rippling roche roku rolex roomba rossmann ruby rust ryanair safari sage salesforce samsung
  sanofi santander saturn scala seagate seat selenium sennheiser sentry sephora sharp shell shopify siemens signal siri sixt
  sketch skoda skype slack smartsheet snapchat snowflake sonoma sonos sony sophos spark sparkasse splunk spotify square
  squarespace starbucks steam stripe subaru surface suzuki swift swisscom symantec synology tableau taobao target teams tefal
  telcel telefonica telegram telekom telmex tencent terraform tesco tesla thalys thermomix thunderbird tinder tomcat toshiba
  toyota trello tumblr twilio twitch twitter typeform uber ubiquiti ubuntu udemy unilever uniqlo unity unix upwork vanguard
  veeam venmo ventura vercel verizon viber vimeo vinted visa visio vite vodafone volksbank volkswagen volvo vue vueling wacom wi-fi
  walgreens walmart wayfair waze webex webflow webpack weibo whirlpool wikipedia windows wise wix word workday xbox xcode xero
  xerox xiaomi xing yahoo yamaha yelp zalando zapier zara zebra zelle zendesk zeiss zoho zoom zscaler otto aldi auchan
  alteryx amplitude argo bamboo bazel bootstrap box brevo clio corsa fiesta focus golf passat polo tiguan megane twingo civic
  camry prius yaris kallax malm latitude inspiron pavilion optiplex aspire
  morgan_stanley goldman_sachs wells_fargo john_lewis john_deere hugo_boss ralph_lauren calvin_klein tommy_hilfiger
  louis_vuitton michael_kors marks_spencer tim_hortons trader_joe's dr_pepper dr_oetker dr_martens charles_schwab
  merrill_lynch ernst_young herman_miller hewlett_packard harley_davidson aston_martin rolls_royce alfa_romeo land_rover
  range_rover leroy_merlin yves_rocher bnp_paribas credit_agricole societe_generale corte_ingles mercado_libre mercado_pago
  massimo_dutti deutsche_bahn deutsche_post deutsche_bank royal_mail western_union best_buy home_depot red_hat red_bull
  coca_cola raspberry_pi visual_studio black_friday cyber_monday air_france american_express lockheed_martin walt_disney
  johns_hopkins monte_carlo santa_claus papa_john's estee_lauder jack_daniel's under_armour north_face big_sur
  doliprane dafalgan efferalgan spasfon smecta levothyrox ventoline carte_vitale ameli urssaf mondial_relay navigo
  livebox freebox cdiscount boursorama paylib ibuprofen ibuprofeno paracetamol metformin amoxicillin amoxicilina
  omeprazol dipirona tachipirina aspirina nolotil sintrom ventolin voltaren ozempic zimbra nexi satispay postepay
  bancomat bancoposta intesa sanpaolo unicredit fineco mediolanum enel fastweb iliad windtre trenitalia frecciarossa
  italo telepass esselunga conad bartolini aruba zucchetti teamsystem spid inps pix itau bradesco caixa sicredi picpay
  pagseguro serasa correios sedex jadlog loggi ifood magalu unimed hapvida totvs multibanco mb_way millennium continente
  worten galp caixabank unicaja ibercaja abanca kutxabank seur sanitas adeslas wallapop banorte bancolombia lexware
  schufa packstation barmer girocard fritzbox evri yodel parcelforce natwest bupa quickbooks proxmox nextcloud keycloak
  vaillant viessmann
  trivago tripadvisor skyscanner vaude deuter mammut pronote untis
  otis thyssenkrupp junkers buderus stiebel daikin ariston baxi worcester_bosch saunier_duval liebherr gorenje beko
  indesit hotpoint zanussi smeg neff gaggenau bauknecht grundig balay fagor teka cecotec rowenta krups delonghi jura
  melitta vorwerk kenwood kitchenaid breville ninja hoover maytag frigidaire dewalt ryobi stihl husqvarna gardena
  hilti festool velux somfy grohe hansgrohe geberit verisure securitas prosegur nest hive tado techem ista minol linky
  gazpar geodis dachser schenker kuehne maersk hapag gefco colis_prive relais_colis inpost postnl bpost purolator
  canpar auspost sendle shipstation sendcloud estafeta servientrega andreani chilexpress nacex tipsa zeleris paack
  palletways avianca latam aeromexico volaris volotea binter transavia easyjet wizz jet2 jetblue condor tuifly finnair
  icelandair aer_lingus westjet alitalia ouigo inoui iryo alsa avlo blablacar trainline amtrak greyhound europcar
  goldcar amadeus sabre agoda hostelworld accor mercure sofitel pullman campanile kyriad melia barcelo iberostar riu
  parador paradores radisson sheraton westin wyndham travelodge premier_inn steigenberger maritim dorint kempinski
  center_parcs club_med pierre_vacances maif macif maaf matmut groupama generali swisslife malakoff_humanis
  malakoff_mederic harmonie mgen gmf pacifica alan_sante hiscox admiral hastings_direct direct_line
  churchill_insurance prudential metlife aetna cigna humana anthem geico allstate progressive state_farm nationwide
  zurich ergo huk huk-coburg debeka gothaer signal_iduna provinzial devk arag hansemerkur techniker knappschaft
  helvetia mobiliar uniqa asisa caser ocaso santalucia mutua reale linea_directa sabadell openbank cajamar bbva
  banamex davivienda nequi daviplata yape cetelem cofidis sofinco floa fortuneo nickel sumup izettle zettle worldpay
  worldline ingenico gocardless mollie redsys afterpay affirm starling barclaycard capital_one scotiabank westpac
  comdirect consorsbank targobank hypovereinsbank raiffeisen postfinance twint sofort giropay wero ideal bancontact
  equifax experian transunion plaid brex ramp pleo spendesk payfit silae cegid pennylane holded factorial sesame
  contasol sevdesk lexoffice paychex paylocity kronos ceridian dayforce successfactors greenhouse edenred sodexo
  pluxee swile vattenfall enbw rheinenergie lichtblick yello eprimo enedis grdf totalenergies ekwateur veolia suez
  aqualia holaluz cepsa octopus centrica ovo british_gas thames_water severn_trent con_edison duke_energy texaco
  chevron exxon aral esso pemex jazztel yoigo masmovil lowi digi euskaltel pepephone simyo entel tigo izzi totalplay
  sosh bbox congstar unitymedia freenet fonic lycamobile lebara giffgaff plusnet talktalk openreach virgin_media
  xfinity spectrum telstra optus telus starlink speedport magenta magentatv dazn monoprix franprix intermarche
  castorama bricomarche conforama kiabi redoute veepee manomano leboncoin seloger foncia nexity citya orpi norauto
  feu_vert midas speedy dekra autosur carglass euromaster halfords kwik_fit autozone bridgestone pirelli goodyear
  dunlop hankook castrol varta valeo brembo eroski alcampo consum hipercor bricomart mediamarkt pccomponentes bershka
  stradivarius desigual idealista fotocasa milanuncios soriana chedraui elektra sodimac cencosud exito hornbach
  bauhaus toom tchibo netto globus galeria deichmann fielmann thalia vonovia immoscout immowelt check24 migros coop
  billa asda sainsbury's sainsburys waitrose morrisons ocado argos currys screwfix wickes homebase dunelm primark asos
  boohoo superdrug boots specsavers greggs rightmove zoopla zillow nordstrom macy's lowe's kohl's safeway publix
  instacart doordash grubhub lieferando hellofresh temu shein bunnings woolworths octavia fabia superb kodiaq auris
  hilux qashqai juke micra sandero duster captur kangoo scenic trafic berlingo picasso ibiza arona ateca cupra tucson
  sportage ceed astra zafira vivaro mokka mondeo kuga transit sprinter ducato punto touran touareg caddy crafter
  outlander forester outback silverado tacoma wrangler iveco scania vauxhall polestar vespa piaggio ducati eliquis
  xarelto lipitor crestor plavix wegovy mounjaro trulicity jardiance januvia lantus humalog novorapid humira synthroid
  zoloft prozac xanax valium adderall ritalin lyrica nexium tylenol advil motrin zyrtec claritin benadryl calpol
  nurofen lemsip gaviscon piriton epipen symbicort seretide kardegic tahor toplexil lexomil stilnox aerius humex
  strepsils imodium bepanthen novalgin marcumar euthyrox eutirox sinupret iberogast grippostad ratiopharm hexal
  gelocatil frenadol enantyum dalsy apiretal adiro orfidal lexatin almax couldina termalgin cinfa teva sandoz biogaran
  moderna astrazeneca medtronic dexcom omron accu-chek freestyle invisalign bioderma avene isdin vichy eucerin cerave
  mustela nuxe uriage weleda loreal neutrogena pampers aptamil erasmus eduroam canvas blackboard turnitin ilias
  parcoursup crous bafog siret siren kbis cerfa agirc arrco cpam anses sepe fonasa infonavit hacienda imserso medicare
  medicaid ofsted ofgem ofcom companies_house franceconnect servicenow freshservice gorgias zammad genesys aircall
  ringcentral avaya yealink sipgate teamviewer anydesk lastpass keepass dashlane authy yubikey entra sharepoint
  onedrive onenote powerpoint vmware veritas acronis bitdefender fortigate sonicwall mikrotik ovh ionos strato
  scaleway cpanel plesk wordpress woocommerce prestashop shopware klaviyo sendgrid mailjet postmark pagerduty opsgenie
  gitlab github mongodb mariadb supabase clickup wrike yardi appfolio opera_cloud guidewire epic cerner chromecast
  airpods thinkpad toughbook deskjet laserjet ecotank oppo realme oneplus fairphone gopro tomtom
  wiki intranet

# Days, months and feasts.
calendar: >-
  january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept
  oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun christmas easter
  thanksgiving halloween ramadan eid diwali hanukkah januar februar marz mai juni juli oktober dezember montag dienstag
  mittwoch donnerstag freitag samstag sonnabend sonntag ostern weihnachten pfingsten silvester neujahr enero febrero marzo
  abril mayo junio agosto septiembre octubre noviembre diciembre lunes martes miercoles jueves viernes sabado domingo navidad
  pascua janvier fevrier mars avril juin juillet aout septembre octobre novembre decembre lundi mardi mercredi jeudi vendredi
  samedi dimanche noel paques toussaint natale pasqua
  gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre lunedi martedi mercoledi giovedi venerdi
  sabato domenica capodanno epifania ferragosto pasquetta befana carnevale janeiro fevereiro maio junho julho setembro
  outubro novembro dezembro segunda terca quarta quinta sexta natal pascoa carnaval reveillon finados reyes nochebuena
  nochevieja fallas pentecote ascension assomption heiligabend karfreitag himmelfahrt fronleichnam fasching karneval
  advent

# A name that ends with one of these is an organisation's, a place's or a product's.
institutions: >-
  academy agency air airlines airport airways analytics app arena associates ave avenue bakery bank bay beach blvd bot
  boulevard bridge building cafe campus capital castle cathedral center centre city clinic cloud club co college company
  consulting corp corporation county creek dental department desk drive edition electric electronics energy enterprise
  enterprises express falls fitness foods foundation freight fund gallery games gardens gmbh group harbor harbour health
  healthcare heights highway holdings hospital hotel inc industries inn institute insurance international island islands labs
  library limited lite llc llp logistics ltd mall manufacturing market media medical mini motors mountain museum network
  networks partners pharma pharmacy plan platform plaza plc plus premium pro properties province rd resort restaurant retail
  road school server services shipping shop software solutions springs square stadium station store street studio studios
  suite supplies supply support systems team tech technologies terminal theatre tower towers trading travel trust ultra
  university valley ventures village works ag kg ohg gbr ug se sa sl sas sarl srl spa bv nv ab oy ltda straße strasse platz
  allee weg versicherung apotheke klinik bau logistik technik werke gruppe stiftung verlag hauptbahnhof hbf
# So is one that follows one of these.
opens_thing: >-
  san santa santo sao saint sainte st sankt fort mount mt lake port puerto cape bad rio isla villa ciudad hotel hostal parador dia fete feria torre castillo chateau mercado university
  hospital hopital clinica clinique klinik klinikum cafe restaurant restaurante banco banque grupo groupe firma societe
  empresa universidad universite universitat colegio lycee ecole instituto institut museo musee teatro theatre estadio stade
  parque parc gare estacion aeropuerto aeroport flughafen bahnhof calle avenida plaza paseo rue avenue boulevard place via
  piazza rua project projekt proyecto projet progetto projeto operation hurricane storm room raum sala salle model modell
  modelo modele tarif tarifa forfait class import package module library
  ospedale policlinico istituto banca azienda farmacia pharmacie residence residencia edificio condominio shopping viale
  corso largo praca travessa

# These follow the name of a place or a thing, in lower case.
after_thing: >-
  office offices branch warehouse store site region area airport station app server cluster database dashboard plan
  integration plugin library package release version subscription licence license api sdk outage depot plant campus hub
  filiale niederlassung standort lager
  website portal router range collection tariff membership gym clinic sofa wardrobe engineer driver courier
