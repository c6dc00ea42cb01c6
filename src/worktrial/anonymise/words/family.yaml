# Family names from many languages, written without accents. zxcvbn's lists add those of the United States.
family: >-
  smith jones taylor brown williams wilson johnson davies robinson wright thompson evans walker white roberts green hall
  wood jackson clarke clark hughes edwards turner hill moore cooper ward morris king harris baker harrison allen mitchell
  anderson phillips parker price bennett cook carter bailey bell shaw miller cox richardson watson chapman gray fox mason
  hunt young adams campbell stewart reid murphy walsh byrne doyle gallagher kennedy lynch brennan fitzgerald hamilton nelson
  davis foster fisher fletcher porter palmer stone lane mills wells west long day rice banks bishop black bond booth brooks
  burns butler cross field frost hart hayes knight lamb little marsh moss page park pike pope potter reed sharp snow swift
  wade wall waters watts wolf woods york ford lincoln washington whitaker whitfield pemberton ashworth thornton hargreaves
  muller mueller schmidt schmitt schmitz schmid schneider fischer weber meyer meier maier mayer wagner becker schulz schulze
  hoffmann hofmann schafer schaefer koch bauer richter klein schroder schroeder neumann schwarz zimmermann braun kruger
  krueger hartmann lange krause lehmann kohler herrmann konig koenig huber kaiser fuchs peters lang scholz moller weiss
  weiß jung hahn schubert vogel keller berger winkler roth beck baumann franke albrecht schuster bohm winter kraus
  schumacher kramer vogt stein jager sommer groß gross seidel brandt haas schreiber graf schulte ziegler kuhn pohl engel horn
  busch bergmann voigt sauer arnold wolff pfeiffer ebert lindner kaufmann hubner bottcher gruber wimmer steiner moser hofer
  leitner pichler egger eder reiter brunner gerber zimmer kern barth nagel wendt wenzel kunze kunz thiel thiele riedel
  petersen hansen jansen janssen paulsen lenz ritter haase bach berg brinkmann dietz eckert fiedler forster fritsch geiger
  hesse hildebrandt jahn kastner kiefer kessler kraft krebs lindemann marx menzel mertens mohr nowak oswald rauch reuter
  rieger schenk scherer schilling schon schramm schutz seifert sturm stahl stark ullrich unger vetter voß voss wegner weise
  wiegand witt zander ackermann adler bachmann baumgartner behrens binder brauer freitag frohlich hammer herzog kirchner
  garcia rodriguez gonzalez fernandez lopez martinez sanchez perez gomez jimenez ruiz hernandez diaz moreno munoz alvarez
  romero gutierrez navarro torres dominguez vazquez ramos gil ramirez serrano blanco molina morales suarez ortega delgado
  castro ortiz rubio marin sanz nunez iglesias medina garrido cortes castillo santos lozano guerrero cano prieto mendez calvo
  gallego vidal marquez herrera pena flores cabrera campos vega fuentes carrasco diez caballero reyes nieto aguilar pascual
  santana herrero montero hidalgo gimenez ibanez ferrer duran benitez mora vargas arias carmona crespo roman pastor soto
  saez velasco moya soler parra bravo gallardo rojas pardo merino espinosa izquierdo rivas rivera casado arroyo redondo
  camacho rey otero luque galan montes rios sierra segura carrillo mendoza salazar acosta aguirre cardenas contreras
  escobar espinoza figueroa guzman ibarra miranda ochoa orozco pacheco paredes quintero quiroga quispe mamani salinas
  sandoval valdez valencia vasquez villalobos zamora zapata etxeberria echeverria goikoetxea urrutia puig pujol roca serra
  dubois durand leroy moreau lefebvre lefevre fournier girard bonnet dupont lambert fontaine rousseau faure mercier blanc
  guerin boyer garnier chevalier legrand perrin morel roux petit morin masson marchand duval dumont lemaire noel dufour
  meunier brun blanchard giraud joly riviere brunet gaillard barbier roche renard roussel colin caron picard fabre aubert
  lemoine dumas lacroix bourgeois rolland leclerc leclercq payet lecomte dupuis dupuy guillot berger carpentier moulin
  deschamps huet vasseur boucher fleury royer jacquet poirier marty aubry guyot carre renault charpentier menard maillard
  baron bertin bailly collet leger bouvier millet prevost leblanc breton besson cordier pelletier perrot marechal
  boulanger tessier michaud delaunay delacroix delorme lebrun langlois laporte lambert lacombe beaulieu tremblay gagnon
  bouchard lavoie fortin gagne ouellet belanger levesque bergeron chauvin gautier hamon lemaitre pichon texier vallee
  rossi russo ferrari esposito bianchi romano colombo ricci marino greco gallo conti mancini costa giordano rizzo lombardi
  moretti barbieri fontana santoro mariani rinaldi caruso ferrara galli martini leone longo gentile martinelli vitale
  lombardo coppola marchetti parisi villa conte ferraro ferri fabbri bianco grasso valentini messina sala pellegrini palumbo
  silva ferreira pereira oliveira rodrigues martins sousa souza fernandes goncalves gomes lopes marques alves almeida
  ribeiro pinto carvalho teixeira moreira correia mendes nunes soares vieira monteiro cardoso rocha neves coelho cunha pires
  lima araujo barbosa nascimento dias freitas machado azevedo fonseca tavares
  jong vries dijk bakker visser smit meijer boer mulder groot bos vos hendriks leeuwen dekker brouwer wit smits graaf peeters
  maes claes wouters nielsen jensen pedersen andersen larsen olsen berglund lindberg lindqvist lindstrom lund holm dahl
  haugen korhonen virtanen kowalczyk wojcik wozniak mazur kaczmarek krawczyk zajac krol wieczorek novak svoboda novotny
  dvorak cerny prochazka horvat horvath nagy kovacs toth szabo varga molnar nemeth farkas kovac popa popov petrov ivanov
  smirnov volkov sokolov kuznetsov melnyk pappas yilmaz kaya demir sahin celik yildiz yildirim ozturk aydin ozdemir arslan
  dogan kilic aslan cetin kara koc ozkan simsek polat korkmaz aksoy
  khan haddad hussain rahman saleh mansour nasser khoury hamdan farouk sayed sheikh qureshi siddiqui malik chaudhry chowdhury
  iqbal akhtar mirza benali bensaid belkacem bouzid cherif mansouri amrani alaoui idrissi saidi hosseini rahimi karimi
  ahmadi tehrani cohen levy levi mizrahi friedman goldberg katz shapiro
  patel sharma singh kumar gupta shah mehta desai joshi reddy rao nair iyer iyengar menon pillai verma agarwal aggarwal
  kapoor malhotra chopra bhatt bhat banerjee chatterjee mukherjee das bose ghosh sen dutta kulkarni deshpande patil jain
  mishra pandey yadav tiwari saxena sinha kaur gill dhillon sandhu sidhu krishnan raman subramanian venkatesan naidu perera
  okafor okonkwo okeke okoro okoye eze nwosu obi adeyemi adeleke afolabi balogun ogunleye oyelaran abubakar bello mensah
  asante boateng owusu osei appiah agyeman diallo traore diop ndiaye sow ba cisse keita kone coulibaly camara toure sylla
  fall mbeki ndlovu dlamini nkosi khumalo mokoena zulu moyo ncube banda phiri mwangi otieno odhiambo ochieng kariuki njoroge
  kipchoge bekele haile tadesse
  sato suzuki takahashi tanaka watanabe ito yamamoto nakamura kobayashi kato yoshida yamada sasaki yamaguchi matsumoto
  inoue kimura hayashi shimizu yamazaki mori abe ikeda hashimoto yamashita ishikawa nakajima maeda fujita ogawa goto okada
  hasegawa murakami kondo ishii saito sakamoto endo aoki fujii nishimura fukuda ota miura fujiwara okamoto matsuda nakagawa
  wang zhang liu huang zhao wu zhou xu sun ma zhu hu guo he gao luo zheng liang xie song tang han deng cao zeng tian dong
  pan cai jiang ye su lu shen wong chan cheung leung lau lam ng ho chow tan lim goh teo ong koh chua tsai hsu chang chiu
  choi jeong kang cho yoon jang shin kwon hwang ahn oh yoo nguyen tran le pham hoang huynh phan vu vo dang bui do ngo duong
  harms kuhnert ahrens heinrich hentschel hinz hoppe kaminski kroger kruse lorenz ludwig marquardt otto schindler wirth
  benard coulon gauthier gillet lejeune leroux mallet marchal pasquier remy alonso alvarado bermudez castano cuesta
  esteve maldonado mejia montoya olmedo palacios peralta pizarro quintana rincon robles roldan salas salcedo sanchis
  santamaria sepulveda soria tapia valdes valenzuela varela villanueva zuniga abreu albuquerque amaral amorim andrade
  antunes aragao assis baptista barreto barros bastos batista bezerra bittencourt borges botelho brandao brito cabral
  caldeira camargo carneiro cavalcante cavalcanti cordeiro coutinho couto dantas esteves faria farias fagundes falcao
  figueiredo fontes fraga freire furtado galvao godinho gouveia guedes guimaraes henriques lacerda leal leitao lemos
  lobo loureiro macedo magalhaes maia matos medeiros meireles melo mendonca menezes mesquita moraes morais mota moura
  nobrega nogueira paiva peixoto pimenta pimentel pinheiro portela queiroz queiros quaresma ramalho rebelo rezende
  resende sá sampaio saraiva seixas sequeira silveira simoes siqueira teles valente vasconcelos vaz veloso viana xavier
  amato barone basile battaglia bellini benedetti bernardi brambilla bruni caputo carbone castelli cattaneo cocco damico
  d'amico d'angelo donati farina ferrante ferretti fiore fumagalli gatti gentili giuliani grassi guerra locatelli marini
  mazza monti morelli negri neri orlandi pagano palmieri pellegrino piras pozzi rizzi rossetti ruggiero sanna sartori
  silvestri sorrentino testa trevisan vitali zanetti zanella
  abascal aguinaga alcantara aldana almagro altamirano amezcua anguita aramburu aranda arellano arriaga arriagada
  arrieta arrizabalaga azcarate balbuena ballesteros barrenechea barrientos bascunan belmonte benavente berenguer
  bermejo betancourt bustamante cabanillas calatrava cantero carballo carrascosa carvajal casanova castellanos cebrian
  cespedes cienfuegos cifuentes colmenares corominas covarrubias echevarria egana elizondo escamilla escobedo escudero
  esparza fajardo fontanals fuenzalida galarza garmendia goicoechea granados hinojosa huidobro ibarguen iturralde
  jaramillo landaeta larranaga ledesma lizarraga llorente madariaga manrique manzanares matamoros mendizabal montalban
  montenegro monterroso olivares ontiveros orellana oyarzun palomares pellicer penalver portocarrero quesada quevedo
  quintanilla rebolledo retamal riquelme saavedra sagredo saldana solorzano sotomayor tejada torrecilla ugarte
  valcarcel valdivieso vallejo velarde verdugo villasenor zabala zaldivar zambrano bachelet beauregard bellanger
  berthelot besnard chabert charbonneau desjardins ferrand guillemot lachance laforet lavigne lemercier lenoir
  perrault rocher rossignol tisserand verdier ouedraogo sawadogo diakite fairweather blackwood cavendish featherstone
  holloway kingsley lockhart merriweather pennington prendergast ravenscroft sinclair thackeray thistlewood underwood
  wainwright whitlock winterbottom

# Endings that mark a family name.
family_endings_sure: >-
  ski ska sky cki cka dzki wicz czyk czak ovic evic ovich evich ova eva enko chuk escu eanu oglu poulos poulou akis iadis
  sson dottir qvist quist strom gren nen shvili dze yan meier meyer maier mayer huber bauer hofer egger elli etti ucci otti
  moto mura zawa yama kawa guchi shima swamy murthy krishnan nathan kar jee wala zadeh pour stra sma ов ев ин ова ева ина ский
  ская енко ову еву овым евым овой евой иной ович евич овна евна
  ozzi ozzo uzzi uzzo acci oglio aldi
  echea etxea goitia barria berria urrutia felder bacher berger brugge kotter muller schmidt
  arrieta aurre oechea oetxea enechea abalaga moller hoff kamp brink
# Towns and nouns end so too.
family_endings_maybe: >-
  mann berg bach feld stein hardt hart ke ler ner ger inger brink kamp hoff hof dorf thal son sen ez ley ton wood field worth
  ford well well by ham croft eau ault ard ier ini oni ari ato
  roth land

# Small words inside a name.
particles: >-
  van von de der den del della di da do dos das du la le las los el al bin binti ibn ben ter ten zu y e af abu lo dalla
  degli dal

# Names that are also everyday words of English. In lower case and alone, they are left as they are.
ordinary: >-
  amber angel april archer art august autumn baker ball banks bar bell berry best bill bird bishop black block blue bob
  bond book booth branch bridge bridges brook brooks brown buck bud burns bush butler call can carol carpenter carter case
  cash chance chase cherry chip christian chuck church clay cliff close cook cooper corner cross crystal daisy dale dawn
  day days dean del den der don drew duke early earl east england english eve fair faith field fields fish fisher flowers
  ford forest foster fox frank free french frost garden gates gay gene glass glen gold golden good grace grant gray green
  grey guy hale hall hand hardy hart hazel head heath hill hills holly hood hope house hunt hunter iris ivy jack jade jan
  jay jean john jordan joy judge june kent key keys king knight lake lamb lane law light lily lin link little lock long
  love low major man manning march mark marks marsh mason max may meadows miles mills min moon more morning moss new nice
  noble north page park parks pat path patience pearl penny pierce pike pool pope porter post potter power powers price
  prince quick rain ray read reed rice rich river rivers rob robin rock rod rose ruby rush rusty sage sales sandy say
  sharp shepherd short silver sky small smart snow son song south spring star sterling still stone storm strong sue summer
  summers sun swift tan tang ten terry the turner valentine van victor violet von wade walker wall walls ward waters
  watts way weeks wells west white wild will win winter winters wise wolf wood woods york young you yang
  blessing precious mercy destiny poppy willow said dev ping till fall sow sen pan ton gross marine german sultan hammer
  pastor villa baron bonnet bravo costa mar sol dung ed he do oh ma ye ho go kern horn wit dang thu pat ben sub

# Words that zxcvbn lists only as names, or leaves out.
english: >-
  abbey able acre alley anchor apple arch ash badge badger bacon bain ballot banner barber bare barge barn barrow bass
  batch bath battle beach beam bean bear beard beaver beer belt bench bender berth bible biddle bills binder birch bland
  blank bliss bloom blunt board bolt bone books boss bottom bound bounds bowling box boxer brace brand brewer brick bright
  brush bull bunch burden burger butter cable cake camp candy cannon cargo carrier cart castle chambers chapel cheek child
  childs chin christmas clement click cloud coffee coin comer cool coral core cotton counts couch court cox craft crane creek
  crew crook crow cutter daily dark darling dial diamond dove downs draft drake driver dye eagle easter ebony edge elder
  ember fancy farmer fee ferry finch fine finger flood flint flora flower folk forte fountain frame freed fry fudge fuller
  gamble garland garner gentry gift ginger gold goods grand grave graves groom ground grove guess guest hail ham harbor
  hardware harp hatch haven hawk hay heard hearth heck hedge herald high holder holiday holland home homer honey hook hooks
  hopper host huff hull hurt ice ivory jewel justice keen keener kitchen lack land lark leaf ledger lemon liberty lively
  loan locker lodge lord lovely lower luck lucky mail main manor maple march marry mast masters mayor melody merchant merit
  messenger mock money monk moody nail nation nest nettles newton oaks ocean olive orchard pace pack packer painter palm
  parish parson parsons patch peace peach peak peel peoples pepper person pickle pine pink pipes plant player plum pond poor
  pound press priest prior queen rain ransom reader ready reason register rider ridge ring ripple roll root ross runner rust
  sample sands savage scales seal self settle settles sheets shell shields shine shore sides silk singer sink slack slate
  slaughter sparks speed spears spell springs stack staff stage stamps staples stark steel stock stocks story stout strange
  street streets sugar sunday sunny sweet tank temple ticket toll tower towers trip true trust tuck vest vice waiter warden
  ware watt weaver webb wheat wheeler whitehead wing wire word work worth yard
  add aim almond append apps armour bash blanks bloomer blocker brake broom bug bunker burrow butcher byte cap cater chestnut
  chew coffin coil cone confer cope covert crisp curl dart dent diff dot drain edit emit err fit fix fixed flake fly gap glaze
  hallmark hammock handler handy hardcoded harness hash hazard herd hex hurdle idle indent iterate kite leg lint log logs
  maintainer manual map marble maze miner minor mix muse net newcomer newline odd omit opt overwrite pad peacock peek pilgrim
  plank pointer pop prepend pulley raw reel render requester retry retries rid riddle ringer row rudder samples shade shorter
  sparrow spec sprinkle steward strain stub stump sum sync tab tag tags tally tar tart topping trout truncate typo unset
  verbose vineyard washer web workaround zip bag bed bin box bus buy cab cup cut due eat fan fax gas gym hat hub ink job kit
  lab lid mat mug oil pay pen pet rug run sim tap tax tea tie tip toy tub blob blobs markdown gig hot wet dry fat sad
